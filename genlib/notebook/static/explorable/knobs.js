// Dragging a control's value on the plot, and pulling data points.
/* global MOTIONS, clamp, make, put */
/* exported Drag, Points, follow, stretch, arrowKeys */

const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
const leastBy = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

// `begin` gets the place where a press lands, and returns what to do with each place that follows.
function follow(element, handles, panel, begin) {
  element.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    handles.figure.controls.pause();
    const toPanel = handles.panels[panel()].getScreenCTM().inverse();
    const place = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPanel);
      return [x, y];
    };
    const moveTo = begin(place(press));
    element.setPointerCapture(press.pointerId);
    element.classList.add("gl-held");
    const release = handles.figure.arrangement.freeze();
    element.onpointermove = (event) => event.pointerId === press.pointerId && moveTo(place(event));
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      element.classList.remove("gl-held");
      release();
    };
  });
}

function stretch(element, [left, top], [right, bottom]) {
  const size = { width: `${right - left}px`, height: `${bottom - top}px` };
  Object.assign(element.style, size, { transform: `translate(${left}px, ${top}px)` });
}

// Calls `act` with the steps across and up that an arrow key asks for.
function arrowKeys(element, act) {
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  element.addEventListener("keydown", (event) => {
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    act(...steps[event.key]);
  });
}

// A line or a point that snaps to wherever the control's other positions drew it. The control's
// own slider serves the keyboard.
class Drag {
  constructor(handles, i, key) {
    const { figure } = handles;
    this.elements = [make("div", "gl-line"), make("div", "gl-knob")];
    for (const element of this.elements) {
      follow(element, handles, () => this.handle.panel, ([x0, y0]) => {
        const { moves, knobs: [[x, y]] } = this.handle;
        const stops = figure.states.controls[i].words.flatMap((_, position) => {
          const there = handles.at(figure.states.positions.map((p, j) => (j === i ? position : p))).get(key);
          return there ? [{ position, at: there.knobs[0] }] : [];
        });
        // A point on a curve over x follows the pointer's x, so that a finger may stray from the curve.
        const gaps = stops.slice(1).map(({ at }, k) => at[0] - stops[k].at[0]);
        const across = moves === "x" || (moves === "xy" && (gaps.every((gap) => gap > 3) || gaps.every((gap) => gap < -3)));
        const seen = ([px, py]) => [moves === "y" ? 0 : px, across ? 0 : py];
        return ([x1, y1]) => {
          const [aim, now] = [seen([x + x1 - x0, y + y1 - y0]), figure.states.positions[i]];
          const nearest = leastBy(stops, ({ position, at }) => distance(seen(at), aim) + 1e-6 * Math.abs(position - now));
          figure.move(i, nearest.position, MOTIONS.none);
        };
      });
    }
  }

  place(handle, toLayer) {
    this.handle = handle;
    const [line, knob] = this.elements;
    const { moves, box, knobs: [[x, y]] } = handle;
    const [px, py] = toLayer([clamp(x, box[0], box[2]), clamp(y, box[1], box[3])]);
    const [[left, top], [right, bottom]] = [toLayer(box.slice(0, 2)), toLayer(box.slice(2))];
    knob.style.transform = `translate(${px}px, ${py}px)`;
    for (const element of this.elements) put(element, "data-moves", moves);
    knob.classList.toggle("gl-solid", moves !== "xy");
    if (moves === "x") stretch(line, [px - 12, top], [px + 12, bottom]);
    if (moves === "y") stretch(line, [left, py - 10], [right, py + 10]);
    return moves === "xy" ? [knob] : this.elements;
  }
}

// The points of a Pull. Together they are one tab stop: left and right choose, up and down move.
class Points {
  constructor(handles, i, key) {
    const { figure } = handles;
    const { states } = figure;
    const { label, rest, between: [low, high] } = states.controls[i];
    const grain = 10 ** Math.floor(Math.log10((high - low) / 500));
    const lift = (n, height, motion) => {
      states.pulled[n] = clamp(Number((Math.round(height / grain) * grain).toPrecision(10)), low, high);
      figure.changed(motion);
    };
    this.states = states;
    this.elements = rest.map((_, n) => {
      const knob = Object.assign(make("div", "gl-knob gl-point"), { tabIndex: n ? -1 : 0 });
      const aria = { label: `${label}: point ${n + 1} of ${rest.length}`, valuemin: low, valuemax: high, orientation: "vertical" };
      for (const [name, value] of Object.entries(aria)) knob.setAttribute(`aria-${name}`, value);
      knob.setAttribute("role", "slider");
      knob.dataset.moves = "y";
      knob.addEventListener("focus", () => this.elements.forEach((other) => (other.tabIndex = other === knob ? 0 : -1)));
      arrowKeys(knob, (across, up) => {
        const order = [...rest.keys()].sort((a, b) => this.handle.knobs[a][0] - this.handle.knobs[b][0]);
        if (up) lift(n, states.pulled[n] + (up * (high - low)) / 40, MOTIONS.slide);
        else this.elements[order[order.indexOf(n) + across]]?.focus();
      });
      follow(knob, handles, () => this.handle.panel, (press) => {
        // Close points' knobs overlap, so the one on top may not be the one that was meant.
        const meant = leastBy([...rest.keys()], (k) => distance(this.handle.knobs[k], press));
        const pixel = (height) => handles.at(states.positions, rest.map(() => height)).get(key).knobs[meant][1];
        const [from, perPixel] = [states.pulled[meant], (high - low) / (pixel(high) - pixel(low))];
        return ([, y]) => lift(meant, from + (y - press[1]) * perPixel, MOTIONS.none);
      });
      return knob;
    });
  }

  place(handle, toLayer) {
    this.handle = handle;
    this.elements.forEach((knob, n) => {
      const [x, y] = toLayer(handle.knobs[n]);
      knob.style.transform = `translate(${x}px, ${y}px)`;
      put(knob, "aria-valuenow", Number(this.states.pulled[n].toPrecision(3)));
    });
    return this.elements;
  }
}
