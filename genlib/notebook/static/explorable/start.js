// Works the site's explorables. Every state was drawn when the site was built, so no model runs here.
/* global Address, Arrangement, Controls, Handles, MOTIONS, States, showCaption, showPicture, sketched */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const STEPPED = ["stepper", "slider", "choice", "drawagain", "switch"]; // what a clicker moves, by preference

class Explorable {
  constructor(root, data) {
    this.root = root;
    this.states = new States(data);
    this.panels = [...root.querySelectorAll(".gl-panels > svg")];
    this.caption = root.querySelector(".gl-caption");
    this.caption.text = this.states.caption();
    this.states.pictures().forEach((texts, i) => texts.forEach((text, n) => (this.panels[i].children[n].text = text)));
    this.controls = new Controls(this);
    this.arrangement = new Arrangement(this);
    this.handles = new Handles(this);
    this.address = new Address(this);

    this.states.adopt(this.address.settings ?? window.readerRecord?.get("figures", root.id));
    this.show(MOTIONS.none);
    root.querySelector(".gl-controls").disabled = false;
    addEventListener("pagehide", () => this.saving && this.save());
  }

  show(asked) {
    const motion = stillness.matches ? MOTIONS.none : asked;
    const pictures = this.states.pictures();
    for (const { control, panel, box } of this.states.handlesAt()) {
      if (this.states.sketches[control]) pictures[panel].push(sketched(this.states.sketches[control], box));
    }
    this.arrangement.follow(pictures.map((texts, i) => showPicture(this.panels[i], texts, motion)));
    showCaption(this.caption, this.states.caption());
    this.controls.show();
    this.handles.show(motion);
  }

  // Shows a change, and keeps it once they have paused.
  changed(motion) {
    this.show(motion);
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.save(), 150);
  }

  save() {
    this.saving = clearTimeout(this.saving);
    this.address.update();
    window.readerRecord?.set("figures", this.root.id, this.states.settings());
  }

  move(i, position, motion = MOTIONS.step) {
    const { controls, positions } = this.states;
    if (!(position in controls[i].words) || position === positions[i]) return false;
    positions[i] = position;
    if (STEPPED.includes(controls[i].kind)) this.touched = i;
    this.controls.pause();
    this.changed(motion);
    return true;
  }

  // A clicker works the steps, or else the control that was last moved. Past its end comes the reveal.
  step(by) {
    const kinds = this.states.controls.map(({ kind }) => kind);
    const [steps, ...others] = STEPPED.map((kind) => kinds.indexOf(kind));
    const main = [steps, this.touched, ...others].find((i) => i >= 0);
    const order = [main, kinds.findIndex((kind) => kind === "reveal" || kind === "sketch")].filter((i) => i >= 0);
    (by > 0 ? order : order.reverse()).some((i) => this.move(i, this.states.positions[i] + by));
  }

  // For the page to set a state on the reader's behalf. Afresh, nothing stays pulled or sketched.
  set(settings, afresh = false) {
    if (afresh) Object.assign(this.states, { pulled: this.states.pull?.rest.slice(), sketches: {} });
    this.states.adopt(settings);
    this.controls.pause();
    this.changed(afresh ? MOTIONS.none : MOTIONS.step);
  }
}

// The page calls this with the states of each of its explorables, in order.
window.startExplorables = (data) => {
  const seen = document.elementFromPoint(innerWidth / 2, 100) ?? document.body;
  const reading = seen.closest(".explorable") ?? seen;
  const { top } = reading.getBoundingClientRect();
  const figures = [...document.querySelectorAll(".explorable")].map((root, i) => (root.explorable = new Explorable(root, data[i])));
  const fit = () => figures.forEach(({ arrangement }) => arrangement.fit());
  fit();
  scrollBy(0, scrollY && reading.getBoundingClientRect().top - top); // Safari does not keep the place itself
  for (const { address } of figures) address.cover(address.asked?.has("full") ?? false);
  for (const { handles } of figures) handles.measure();
  const observer = new ResizeObserver(() => requestAnimationFrame(fit)); // which also notices a fold opening
  for (const { root } of figures) observer.observe(root);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  addEventListener("beforeprint", () => figures.forEach((figure) => figure.controls.pause()));
};
