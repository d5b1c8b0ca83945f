// Comforts for the reader. The pages can be read without any of them.
(() => {
  const FONT_WAIT = 1000; // milliseconds
  const all = (selector) => [...document.querySelectorAll(selector)];

  // A box that scrolls must be reachable by keyboard; one that fits should not be a tab stop.
  function markScrollers() {
    const boxes = all("main :is(pre, div.math, span.math.wide, .table-box)").filter((box) => !box.closest("[hidden], details:not([open])"));
    const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth);
    boxes.forEach((box, i) => (scrolls[i] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
  }

  function addCopyButtons() {
    if (!navigator.clipboard) return;
    for (const block of all("main div.highlight:not(.output *)")) {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        className: "copy",
        textContent: "Copy",
      });
      button.addEventListener("click", async () => {
        await navigator.clipboard.writeText(block.querySelector("pre").textContent.trimEnd());
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy"), 1500);
      });
      block.append(button);
    }
  }

  function followReading() {
    const links = all(".on-this-page > ul > li > ul > li > a");
    const sections = links.map((link) => document.getElementById(link.hash.slice(1)));
    const update = () => {
      const current = sections.filter((s) => s.getBoundingClientRect().top < innerHeight / 3).length - 1;
      links.forEach((link, i) => link.classList.toggle("current", i === current));
    };
    addEventListener("scroll", update, { passive: true });
    update();
  }

  // Each frame of a drag would otherwise go through the whole page, so what is off the screen rests.
  function setAsideDuringDrags() {
    addEventListener("pointerdown", ({ target }) => {
      if (!target.matches(".gl-held") || target.closest(".gl-full")) return;
      const figure = target.closest(".explorable");
      const others = [];
      for (let node = figure; !node.matches("main"); node = node.parentNode) others.push(...node.parentNode.children);
      const away = others.map((element) => [element, element.getBoundingClientRect()])
        .filter(([, { top, bottom, height }]) => height && (bottom < 0 || top > innerHeight));
      const rest = (on) => {
        const { top } = figure.getBoundingClientRect();
        for (const [{ style }, { height }] of away) Object.assign(style, { height: on ? `${height}px` : "", contentVisibility: on ? "hidden" : "" });
        scrollBy(0, figure.getBoundingClientRect().top - top); // margins collapse differently
      };
      rest(true);
      const ended = new AbortController();
      for (const type of ["lostpointercapture", "wheel", "keydown"]) {
        addEventListener(type, () => (ended.abort(), rest(false)), { capture: true, passive: true, signal: ended.signal });
      }
    });
  }

  // The explorables' script and states: see book/_ext/states.py. Without them, each shows its start.
  const loadLaterScripts = () => Promise.all(all("meta[name=later-script]").map(({ content }) => new Promise((done) => {
    document.head.append(Object.assign(document.createElement("script"), { src: content, async: false, onload: done, onerror: done }));
  })));

  // The first screen, with its fonts if they come soon, is painted before anything else is done.
  async function firstScreen() {
    document.body.offsetHeight; // laying the text out asks for its fonts
    await Promise.race([document.fonts.ready, new Promise((late) => setTimeout(late, FONT_WAIT))]);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }

  // Paper shows what is folded or held back, and a symbol whose font has yet to come prints as a gap.
  function loadMathsFonts() {
    const families = new Set(all("mjx-c").map((symbol) => getComputedStyle(symbol).fontFamily));
    return Promise.allSettled([...families].map((family) => document.fonts.load(`1em ${family}`)));
  }

  addEventListener("DOMContentLoaded", async () => {
    const { dataset } = document.documentElement;
    if ("opening" in dataset) await firstScreen();
    await loadLaterScripts();
    delete dataset.opening;
    addCopyButtons();
    followReading();
    setAsideDuringDrags();
    document.body.offsetHeight; // as above, for the rest
    await Promise.all([loadMathsFonts(), document.fonts.ready]);
    markScrollers();
    new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(document.querySelector("main"));
    dispatchEvent(new Event("page-ready"));
    dataset.ready = ""; // the PDF and the tests wait for this
  });
})();
