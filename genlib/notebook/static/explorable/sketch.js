// Drawing a guess on the axes, before the answer is shown.
/* global MOTIONS, arrowKeys, clamp, follow, make, stretch */
/* exported Pad, sketched */

const COLUMNS = 41;

// A guess as one more fragment of its picture, so that it scales and prints with the rest.
function sketched(heights, [left, top, right, bottom]) {
  const corners = heights.flatMap((height, column) => height === null ? [] : [[
    (left + ((right - left) * column) / (heights.length - 1)).toFixed(1),
    (bottom - ((bottom - top) * height) / 100).toFixed(1),
  ]]);
  return (
    `<path class="gl-guess" d="M${corners.map((corner) => corner.join(" ")).join("L")}" ` +
    'style="fill: none; stroke: var(--gl-group-c); stroke-width: 2.8; stroke-linecap: round; stroke-dasharray: 0.1 4.6"/>'
  );
}

// A stroke may begin anywhere. A finger that sets off up or down scrolls, unless it is on the pen.
class Pad {
  constructor(handles, i) {
    const { figure } = handles;
    const { name } = figure.states.controls[i];
    const [pad, pen] = (this.elements = [make("div", "gl-pad"), make("div", "gl-knob gl-pen")]);
    Object.assign(this, { states: figure.states, i, name });
    pad.append(make("span", "", "Draw your guess here"));
    pen.tabIndex = 0;
    pen.setAttribute("role", "slider");
    pen.setAttribute("aria-label", "Your guess. Left and right move the pen, and up and down set its height");

    const stroke = ([c0, h0], [c1, h1]) => {
      if (this.states.sketches[name]?.length !== COLUMNS) this.states.sketches[name] = Array(COLUMNS).fill(null);
      for (let column = Math.min(c0, c1); column <= Math.max(c0, c1); column++) {
        this.states.sketches[name][column] = Math.round(c0 === c1 ? h1 : h0 + ((h1 - h0) * (column - c0)) / (c1 - c0));
      }
      this.nib = [c1, h1];
      figure.changed(MOTIONS.none);
    };
    const within = (column, height) => [clamp(Math.round(column), 0, COLUMNS - 1), clamp(height, 0, 100)];
    for (const element of this.elements) {
      follow(element, handles, () => this.handle.panel, (press) => {
        const [left, top, right, bottom] = this.handle.box;
        const onPad = ([x, y]) => within(((COLUMNS - 1) * (x - left)) / (right - left), (100 * (bottom - y)) / (bottom - top));
        let from = onPad(press);
        return (place) => {
          // A finger that is about to scroll the page moves a little first, and must leave no mark.
          if (element === pad && onPad(place)[0] === from[0] && this.nib !== from) return;
          stroke(from, onPad(place));
          from = this.anchor = this.nib;
        };
      });
    }
    arrowKeys(pen, (across, up) => {
      if (across) this.anchor = this.nib;
      const to = within(this.nib[0] + 4 * across, this.nib[1] + 5 * up);
      stroke(this.anchor ?? to, to);
    });
  }

  place(handle, toLayer) {
    this.handle = handle;
    const [pad, pen] = this.elements;
    const [left, top, right, bottom] = handle.box;
    const heights = this.states.sketches[this.name];
    if (!heights) this.nib = this.anchor = null;
    this.nib ??= [0, heights?.[0] ?? 50];
    const [column, height] = this.nib;
    const [x, y] = toLayer([left + ((right - left) * column) / (COLUMNS - 1), bottom - ((bottom - top) * height) / 100]);
    stretch(pad, toLayer([left, top]), toLayer([right, bottom]));
    pad.classList.toggle("gl-drawn", Boolean(heights));
    pen.style.transform = `translate(${x}px, ${y}px)`;
    pen.setAttribute("aria-valuenow", Math.round(height));
    pen.setAttribute("aria-valuetext", `${Math.round((100 * column) / (COLUMNS - 1))}% across, ${Math.round(height)}% up`);
    return this.states.positions[this.i] ? [] : this.elements;
  }
}
