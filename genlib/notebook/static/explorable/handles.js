// The layer over an explorable's pictures that holds whatever can be taken hold of.
/* global Drag, MOTIONS, Pad, Points, make, put */
/* exported Handles */

class Handles {
  constructor(figure) {
    Object.assign(this, { figure, panels: figure.panels, layer: make("div", "gl-handles"), grips: new Map() });
    figure.panels[0].parentNode.before(this.layer);
    const observer = new ResizeObserver(() => this.measure());
    for (const panel of [figure.panels[0].parentNode, ...figure.panels]) observer.observe(panel);
  }

  // A state's handles, each under a key that is the same in every state.
  at(positions, pulled) {
    const found = new Map();
    for (const handle of this.figure.states.handlesAt(positions, pulled)) {
      let key = `${handle.control} ${handle.panel}`;
      while (found.has(key)) key += "+";
      found.set(key, handle);
    }
    return found;
  }

  // Measuring forces a layout, so it is done when a size changes, and never during a drag.
  measure() {
    const { left, top } = this.layer.getBoundingClientRect();
    this.maps = this.panels.map((svg) => {
      if (!svg.getBoundingClientRect().width) return null;
      const { a, d, e, f } = svg.getScreenCTM();
      return ([x, y]) => [a * x + e - left, d * y + f - top];
    });
    this.show(MOTIONS.none);
  }

  // Each grip is placed, and says which of its elements are to show.
  show({ ms, easing }) {
    if (!this.maps) return;
    const { controls } = this.figure.states;
    const now = this.at();
    put(this.layer, "style", `--ms: ${ms}ms; --easing: ${easing}`);
    for (const [key, { control }] of now) {
      if (this.grips.has(key)) continue;
      const i = controls.findIndex(({ name }) => name === control);
      const Grip = { pull: Points, sketch: Pad }[controls[i].kind] ?? Drag;
      this.grips.set(key, new Grip(this, i, key));
      this.layer.append(...this.grips.get(key).elements);
    }
    for (const [key, grip] of this.grips) {
      const toLayer = this.maps[now.get(key)?.panel];
      const shown = toLayer ? grip.place(now.get(key), toLayer) : [];
      for (const element of grip.elements) put(element, "hidden", !shown.includes(element) && "");
    }
  }
}
