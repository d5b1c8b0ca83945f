// The states that the build drew, and which of them the reader has chosen.
/* exported States, clamp, make, put */

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function make(tag, className = "", textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent }, tag === "button" && { type: "button" });
}

// Even writing the same value again makes work for the browser. False removes an attribute.
function put(element, name, value) {
  if (value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

const mean = (terms) => terms.reduce((sum, term) => sum + term, 0) / terms.length;
const SUMS = {
  mean,
  "mean square": (terms) => mean(terms.map((term) => term * term)),
  "root mean square": (terms) => Math.sqrt(SUMS["mean square"](terms)),
};

// See readouts.py.
function workOut(caption) {
  return caption.replace(/\ue000(.*?)\|(\d)\|(.*?)\ue001/g, (_, kind, places, terms) => {
    const sum = SUMS[kind](terms.split(" ").map(Number));
    const shown = (sum + Math.sign(sum) * 10 ** -(Number(places) + 6)).toFixed(places);
    return shown.replace("-", Number(shown) ? "−" : "");
  });
}

// A position's words also count the positions, and a link must outlive a change to that count.
function findWord({ kind, words }, word) {
  const readings = [(each) => each];
  if (kind === "drawagain") readings.push((each) => each.replace(/ of \d+$/, ""));
  if (kind === "stepper") readings.push((each) => each.replace(/^\d+ of \d+: /, ""), parseInt);
  if (kind === "slider") readings.push((each) => each.replace(/\d*\.\d+/, Number));
  const found = readings.map((read) => words.findIndex((each) => read(each) === read(word)));
  return found.find((position) => position >= 0);
}

class States {
  constructor(data) {
    Object.assign(this, data);
    this.pull = this.controls.find(({ kind }) => kind === "pull");
    this.positions = this.controls.map(({ start }) => start);
    this.pulled = this.pull && [...this.pull.rest];
    this.sketches = {}; // by control: a height from 0 to 100 for each column, or null
  }

  // A text from the pool. If it changes with the pulled points it is a formula: see pulls.py.
  text(number, pulled = this.pulled) {
    const entry = this.pool[number];
    if (typeof entry === "string") return entry;
    const { between, rest, rows, slopes, digits } = entry;
    const moves = pulled.map((height, i) => height - this.pull.rest[i]);
    const shifts = slopes.map((row) => row.reduce((sum, slope, i) => sum + slope * moves[i], 0));
    return between[0] + rest.map((at, i) => (at + shifts[rows[i]]).toFixed(digits) + between[i + 1]).join("");
  }

  index(positions = this.positions) {
    return positions.reduce((sum, position, i) => sum * this.controls[i].words.length + position, 0);
  }

  caption(index = this.index()) {
    return workOut(this.text(this.states[index][0]));
  }

  pictures() {
    return this.states[this.index()].slice(1).map((numbers) => numbers.map((number) => this.text(number)));
  }

  handlesAt(positions = this.positions, pulled = this.pulled) {
    return JSON.parse(this.text(this.handles[this.index(positions)], pulled));
  }

  get isPulled() {
    return Boolean(this.pulled?.some((height, i) => height !== this.pull.rest[i]));
  }

  // The settings in words, for a link or the reader's record.
  settings() {
    const settings = {};
    this.controls.forEach(({ name, kind, words }, i) => {
      settings[name] = kind === "pull" && this.isPulled ? this.pulled.join("_") : words[this.positions[i]];
      if (this.sketches[name]) settings[`${name}.guess`] = this.sketches[name].join("_");
    });
    return settings;
  }

  // Takes up whichever settings make sense, and leaves the other controls as they are.
  adopt(settings) {
    const words = (name) => (typeof settings?.[name] === "string" ? settings[name] : "");
    this.controls.forEach((control, i) => {
      const { name, kind, rest, between } = control;
      this.positions[i] = findWord(control, words(name)) ?? this.positions[i];
      const heights = words(kind === "pull" ? name : `${name}.guess`).split("_").map(parseFloat);
      if (kind === "pull" && heights.length === rest.length && heights.every(Number.isFinite)) {
        this.pulled = heights.map((height) => clamp(height, ...between));
      }
      if (kind === "sketch" && heights.length <= 200 && heights.filter(Number.isFinite).length > 1) {
        this.sketches[name] = heights.map((height) => (Number.isNaN(height) ? null : clamp(height, 0, 100)));
      }
    });
  }
}
