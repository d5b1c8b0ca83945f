// The row of controls above a picture, with its Play buttons.
/* exported Controls, MOTIONS */

const easeOut = { ease: (t) => 1 - (1 - t) ** 3, easing: "cubic-bezier(0.33, 1, 0.68, 1)" };
const MOTIONS = {
  none: { ms: 0, easing: "linear" }, // what is being dragged must stay under the pointer
  slide: { ms: 130, ...easeOut },
  step: { ms: 450, fades: true, ...easeOut },
};
const READING = 2500; // milliseconds for which Play shows each step
const WHOLE_RUN = 6000; // and those in which it crosses a slider

class Controls {
  constructor(figure) {
    this.figure = figure;
    this.boxes = [...figure.root.querySelectorAll(".gl-control")];
    this.boxes.forEach((box, i) => this.listen(box, i));
  }

  listen(box, i) {
    const { states } = this.figure;
    const { kind, name, words } = states.controls[i];
    box.addEventListener("input", ({ target }) => {
      const position = Number(target.type === "checkbox" ? target.checked : target.value);
      this.figure.move(i, position, kind === "slider" ? MOTIONS.slide : MOTIONS.step);
    });
    box.addEventListener("click", ({ target }) => {
      const { by, cycle, play, reset } = target.closest("button")?.dataset ?? {};
      if (by) this.figure.move(i, states.positions[i] + Number(by));
      if (cycle !== undefined) this.figure.move(i, (states.positions[i] + 1) % words.length);
      if (play !== undefined) this.play(i);
      if (reset === undefined) return;
      if (kind === "pull") states.pulled = [...states.pull.rest];
      delete states.sketches[name];
      this.figure.changed(MOTIONS.step);
    });
  }

  // Plays to the end, from the start if it is there already. A second press pauses.
  play(i) {
    const wasPlaying = this.playing?.i === i;
    this.pause();
    if (wasPlaying) return;
    const { positions, controls } = this.figure.states;
    const { kind, words } = controls[i];
    const last = words.length - 1;
    const pause = { stepper: READING, drawagain: 900 }[kind] ?? Math.min(700, Math.max(100, WHOLE_RUN / last));
    const motion = kind === "slider" ? { ms: pause, ease: (t) => t, easing: "linear" } : MOTIONS.step;
    const advance = () => {
      positions[i] = (positions[i] + 1) % words.length;
      if (positions[i] === last) this.pause();
      this.figure.changed(positions[i] ? motion : MOTIONS.none);
    };
    this.playing = { i, timer: setInterval(advance, pause) };
    advance();
  }

  pause() {
    if (!this.playing) return;
    clearInterval(this.playing.timer);
    this.playing = null;
    this.show();
  }

  show() {
    const { states } = this.figure;
    this.boxes.forEach((box, i) => {
      const [{ kind, name, words }, position] = [states.controls[i], states.positions[i]];
      const [playing, moved] = [this.playing?.i === i, kind === "pull" ? states.isPulled : name in states.sketches];
      if (box.showing === (box.showing = [position, playing, moved].join())) return;
      const each = (selector, act) => box.querySelectorAll(selector).forEach(act);
      each("b, small", (readout) => ((readout.firstChild ?? readout).textContent = words[position]));
      each("[data-play]", (button) => (button.firstChild.data = playing ? "Pause" : "Play"));
      each("[type=range]", (input) => {
        input.value = position;
        input.setAttribute("aria-valuetext", words[position]);
      });
      each("[type=radio]", (input) => (input.checked = position === Number(input.value)));
      each("[type=checkbox]", (input) => (input.checked = position === 1));
      each("[aria-pressed]", (button) => button.setAttribute("aria-pressed", position === 1));
      each("[data-by]", (button) => button.setAttribute("aria-disabled", !(position + Number(button.dataset.by) in words)));
      each("[data-reset]", (button) => button.setAttribute("aria-disabled", !moved));
    });
  }
}
