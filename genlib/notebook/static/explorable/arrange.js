// Fitting controls, picture and caption on one screen: a phone's, or a projector's. Panels go in the
// rows that make them largest. If their text would then be too small, the reader switches between them.
/* global clamp, make */
/* exported Arrangement */

const NARROW = 560; // pixels; a wider figure is left to the stylesheet
const GIVEN_A_SIZE = ".gl-full, .gl-framed"; // the whole screen, or a slide's share of it
const GAP = { across: 10, down: 6 };
const TEXT = 10.5; // the height of a tick's label, in a panel's own units
const CROWD = 10000; // characters of one fragment's markup
const STRETCH = 1.18; // how far text may be enlarged within its picture before labels collide

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// Every way of cutting a list into rows, in order. A long list is cut only into equal rows.
function cuts(items, columns) {
  const equal = (n) => items.flatMap((_, i) => (i % n ? [] : [items.slice(i, i + n)]));
  if (columns) return [equal(columns)];
  if (items.length > 6) return items.map((_, i) => equal(i + 1));
  if (!items.length) return [[]];
  return items.flatMap((_, i) => cuts(items.slice(i + 1)).map((rest) => [items.slice(0, i + 1), ...rest]));
}

// The rows that show these panels largest, but at no less than `least` if the width allows.
function bestRows(panels, { width, height, columns, most }, least = 0) {
  const options = cuts(panels, columns).map((rows) => {
    const tall = total(rows.map((row) => Math.max(...row.map((panel) => panel.height))));
    const gaps = GAP.down * (rows.length - 1);
    const across = Math.min(...rows.map((row) => (width - GAP.across * (row.length - 1)) / total(row.map((panel) => panel.width))));
    const scale = Math.min(most, across, Math.max(least, (height - gaps) / tall));
    return { panels, scale, height: scale * tall + gaps };
  });
  return options.reduce((best, option) => (option.scale > best.scale + 1e-6 || (option.scale > best.scale - 1e-6 && option.height < best.height) ? option : best));
}

// The fewest runs of panels that each fit the room.
function pagesOf(panels, room, least) {
  const fits = (run) => bestRows(run, room).scale >= Math.min(least, ...run.map((panel) => room.width / panel.width)) - 1e-6;
  const runs = [];
  for (const panel of panels) {
    const last = runs[runs.length - 1];
    if (last && (room.columns || fits([...last, panel]))) last.push(panel);
    else runs.push([panel]);
  }
  return runs.map((run) => bestRows(run, room, least));
}

class Arrangement {
  constructor(figure) {
    Object.assign(this, { figure, box: figure.panels[0].parentNode, tabs: make("div", "gl-tabs"), pages: [], first: 0 });
    figure.root.querySelector(".gl-controls").after(this.tabs);
    this.panels = figure.panels.map((svg, i) => {
      const { width, height } = svg.viewBox.baseVal;
      return { svg, i, width, height, name: figure.states.panels[i] };
    });
  }

  // The tallest that the controls and the caption get, so that no move changes the layout.
  tallest() {
    const { states, caption, controls } = this.figure;
    const said = new Map(states.states.map(([number], index) => [number, index]));
    const length = (html) => html.replace(/<mjx-assistive-mml.*?<\/mjx-assistive-mml>|<[^>]*>/g, "").length;
    const longest = [...said.values()].map((index) => states.caption(index)).map((html) => [length(html), html]).sort((a, b) => b[0] - a[0]);
    const copies = longest.slice(0, 4).map(([, innerHTML]) => Object.assign(caption.cloneNode(), { innerHTML }));
    const row = controls.boxes[0].parentNode;
    const widest = row.cloneNode(true);
    widest.querySelectorAll("input").forEach((input) => input.removeAttribute("name"));
    [...widest.children].forEach((box, i) => {
      const word = states.controls[i].words.reduce((a, b) => (b.length > a.length ? b : a));
      box.querySelectorAll("b, small").forEach((readout) => (readout.textContent = word));
    });
    caption.after(...copies, widest);
    const heights = { caption: Math.max(...copies.map((copy) => copy.offsetHeight)), controls: Math.max(widest.offsetHeight, row.offsetHeight) };
    for (const copy of [...copies, widest]) copy.remove();
    return heights;
  }

  fit() {
    const { root, caption } = this.figure;
    const full = root.matches(GIVEN_A_SIZE);
    const { clientWidth, clientHeight } = document.documentElement;
    const width = this.box.clientWidth;
    const fonts = [...document.fonts].filter(({ status }) => status === "loaded").length;
    const sizes = [full && root.clientHeight, width, clientHeight, fonts].join();
    if (sizes === this.sizes || !width) return;
    this.sizes = sizes;
    root.classList.toggle("gl-arranged", full || width < NARROW);
    this.pages = [];
    if (!full && width >= NARROW) return;

    this.tabs.replaceChildren(make("button"));
    const parts = ["caption", "controls"];
    for (const part of parts) root.style.removeProperty(`--${part}`);
    const tallest = this.tallest();
    for (const part of parts) root.style.setProperty(`--${part}`, `${tallest[part]}px`);
    const style = getComputedStyle(root);
    const tabs = this.tabs.offsetHeight + parseFloat(getComputedStyle(this.tabs).marginBottom);
    const above = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) + parseFloat(style.scrollMarginTop);
    const used = caption.getBoundingClientRect().bottom - root.getBoundingClientRect().top + root.scrollTop + parseFloat(style.paddingBottom) + 3;
    const others = used - this.box.offsetHeight;
    const share = parseFloat(style.getPropertyValue("--gl-share")) || 1; // of the screen, for the pictures
    const height = Math.min((full ? root.clientHeight : clientHeight - above) - others, share * clientHeight);
    const smallest = parseFloat(style.getPropertyValue("--gl-smallest")) || 12; // pixels of text
    const text = clamp(full ? Math.min(clientWidth / 60, clientHeight / 45) : 0, smallest, 18);
    const room = { width: width - 1, height, columns: Number(this.box.style.getPropertyValue("--columns")), most: full ? 6 : 1.5 };
    const least = text / TEXT / STRETCH;
    this.pages = pagesOf(this.panels, { ...room, height: height + tabs }, least);
    if (this.pages.length > 1) this.pages = pagesOf(this.panels, room, least);

    for (const { panels, scale } of this.pages) for (const { svg } of panels) svg.style.setProperty("--scale", scale);
    root.style.setProperty("--least", `${text + 0.01}px`);
    root.style.setProperty("--height", `${Math.max(...this.pages.map((page) => page.height), full ? height : 0)}px`);
    this.tabs.replaceChildren(...(this.pages.length > 1 ? this.pages : []).map((page) => {
      const button = make("button", "", page.panels.map(({ name }) => name).join(" · "));
      button.addEventListener("click", () => this.turnTo(page.panels[0].i));
      return button;
    }));
    this.turnTo(this.first);
  }

  // For the length of a drag the figure and its parts keep their sizes, so the browser need not lay
  // out the page. A crowd of points gets a layer of its own, which is painted only once.
  freeze() {
    const { root, caption, panels } = this.figure;
    if (root.matches(GIVEN_A_SIZE)) return () => {};
    const spare = Math.max(0, this.tallest().caption - caption.offsetHeight);
    const fixed = (element, more) => [element, { height: `${element.getBoundingClientRect().height + more}px`, contain: "size layout" }];
    const crowds = panels.flatMap((svg) => [...svg.children]).filter(({ text }) => text.length > CROWD);
    const changes = [fixed(root, spare), fixed(caption, spare), fixed(this.box, 0), ...crowds.map((slot) => [slot, { willChange: "transform" }])];
    for (const [{ style }, change] of changes) Object.assign(style, change);
    return () => changes.forEach(([{ style }, change]) => Object.keys(change).forEach((name) => (style[name] = "")));
  }

  turnTo(panel) {
    this.first = panel;
    this.pages.forEach(({ panels }, n) => {
      const shown = panels.some(({ i }) => i === panel);
      for (const { svg } of panels) svg.classList.toggle("gl-away", !shown);
      this.tabs.children[n]?.setAttribute("aria-pressed", shown);
    });
  }

  // A move must be seen to do something. If it changed no panel in view, turn to one that it did.
  follow(changed) {
    const inView = this.panels.some(({ svg, i }) => changed[i] && !svg.classList.contains("gl-away"));
    if (this.pages.length > 1 && changed.includes(true) && !inView) this.turnTo(changed.indexOf(true));
  }
}
