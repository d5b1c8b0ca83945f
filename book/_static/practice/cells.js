// A cell that the reader can edit and run. Nothing is made for one until they touch it.
/* global PYTHON_FILES, make, python */
const record = window.readerRecord;
const bars = new Map([...document.querySelectorAll(".run-bar[data-cell]")].map((bar) => [bar.dataset.cell, bar]));
const cells = new Map();
const cellNamed = (id) => cells.get(id) ?? cells.set(id, new Cell(id)).get(id);

const withCode = (text) => text.split("`").map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

// An edit reaches later cells once it has run without an error.
const applied = () => [...bars.keys()].map((id) => [id, record.get("code", id)]).filter(([, saved]) => saved?.applied !== undefined);

// No figure or output may pass for the result of an edit that it knows nothing of.
function markLeftBehind() {
  for (const note of document.querySelectorAll(".left-behind")) note.remove();
  const causes = new Map(applied().flatMap(([id, { affects = [] }]) => affects.map((later) => [later, id])));
  for (const [id, cause] of causes) {
    const output = document.querySelector(`.cell-${CSS.escape(id)} > .cell_output`);
    if (!output && !cells.get(id)?.hasResult) continue;
    const link = make("a", { href: `#${cellNamed(cause).code.id}` }, "your edit above");
    const words = output?.querySelector("svg") ? ["This figure is still the book's. It does not follow ", link, ", since only Jupyter can redraw it."]
      : cells.get(id)?.hasResult ? ["This result uses ", link, "."]
        : ["This output is still the book's. It does not follow ", link, bars.has(id) ? " until you run this cell." : "."];
    (cells.get(id)?.result ?? output).before(make("p", { className: "left-behind" }, ...words));
  }
}

class Cell {
  constructor(id) {
    this.id = id;
    this.bar = bars.get(id);
    this.code = this.bar.previousElementSibling;
    this.code.id = `code-${id}`;
    this.frame = this.bar.closest(".cell, .starter");
    this.listing = this.code.querySelector("pre");
    this.text = this.original = this.listing.textContent.trimEnd();
    this.output = this.frame.querySelector(".cell_output");

    const button = (action, words) => make("button", { type: "button", hidden: true, onclick: () => action() }, words);
    this.stopper = button(python.stop, "Stop");
    this.resetter = button(() => this.reset(), "Reset");
    this.meter = make("progress", { hidden: true });
    this.meter.setAttribute("aria-label", "Loading Python");
    this.status = make("span");
    this.status.setAttribute("role", "status");
    this.bar.append(this.stopper, this.resetter, this.meter, this.status);

    this.age = make("p", { className: "age", hidden: true });
    this.printed = make("pre", { className: "printed", tabIndex: 0 });
    this.told = make("div", { className: "told" });
    this.told.setAttribute("aria-live", "polite");
    this.result = make("div", { className: "run-result" }, this.age, this.printed, this.told);
    if (this.output) this.output.before(this.result);
    else this.frame.append(this.result);
  }

  get hasResult() {
    return this.ran !== undefined;
  }

  restore({ text, passed }) {
    this.text = this.listing.textContent = text;
    if (passed) this.status.textContent = "This passed its check.";
    this.show();
    if (PYTHON_FILES) this.edit(false);
  }

  save(changes) {
    const saved = { ...record.get("code", this.id), text: this.text, ...changes, time: Date.now() };
    record.set("code", this.id, this.text === this.original && saved.applied === undefined ? undefined : saved);
    if (record.problem()) this.status.textContent = "This browser is not keeping your code. Copy it before you leave.";
  }

  show() {
    const edited = this.text !== this.original;
    this.resetter.hidden = !edited && this.beforeReset === undefined && !record.get("code", this.id);
    this.resetter.textContent = this.beforeReset === undefined ? "Reset" : "Undo reset";
    this.age.hidden = this.hasResult ? this.ran === this.text : !(edited && this.output);
    this.age.textContent = this.hasResult ? "From before your latest change:" : "From the book's code. Press Run to see what yours gives.";
    if (this.output) this.output.hidden = this.hasResult;
  }

  changed(text) {
    [this.text, this.beforeReset] = [text, undefined];
    this.listing.textContent = text; // which is what prints
    if (!this.busy) this.status.textContent = "";
    this.save({ passed: undefined });
    this.show();
  }

  clear() {
    this.ran = undefined;
    this.printed.replaceChildren();
    this.told.replaceChildren();
    this.show();
  }

  reset() {
    const [undoing, before] = [this.beforeReset, this.text];
    if (this.busy) python.stop();
    if (this.editor) this.editor.replace(undoing ?? this.original);
    else this.changed(undoing ?? this.original);
    if (undoing === undefined && before !== this.original) this.beforeReset = before;
    this.apply(undefined);
    this.clear();
  }

  // Results that came from the edit as it was, or from the book's code, no longer hold.
  apply(source, affects) {
    for (const id of [...record.get("code", this.id)?.affects ?? [], ...affects ?? []]) if (!cells.get(id)?.busy) cells.get(id)?.clear();
    this.save({ applied: source, affects });
    markLeftBehind();
  }

  tell(state, text) {
    const [first, ...rest] = text.split("\n");
    const said = state === "error" ? [make("pre", { tabIndex: 0 }, text)] : [make("p", {}, ...withCode(first)), ...rest.length ? [make("pre", { tabIndex: 0 }, rest.join("\n"))] : []];
    this.told.dataset.state = state;
    this.told.replaceChildren(...said);
  }

  async edit(focus = true, at = undefined) {
    if (!PYTHON_FILES) return this.tell("notice", python.unavailable());
    const library = await python.editor().catch(() => this.tell("notice", "The editor could not be loaded. Check your connection, and try again."));
    if (!library) return;
    if (!this.editor) {
      const keys = make("p", { className: "keys", id: `keys-${this.id}` }, "Shift+Enter runs. Tab indents, and Escape then Tab leaves.");
      const holder = make("div", { className: "editor" });
      this.code.append(holder);
      this.bar.append(keys);
      this.code.classList.add("editing");
      this.editor = library.make(holder, this.text, { label: "Python code", describedBy: keys.id, changed: (text) => this.changed(text), run: () => this.run(false) });
    }
    if (focus) this.editor.focus(at);
  }

  hear({ progress, starting, waiting, running, output }) {
    if (output) return this.printed.append(output);
    this.meter.hidden = !progress;
    if (progress) Object.assign(this.meter, { max: progress.total, value: progress.loaded });
    const words = progress ? `Loading Python: ${megabytes(progress.total)} MB, this time only`
      : (starting && "Starting Python…") || (waiting && "Waiting for another cell…") || (running && "Running…");
    if (this.status.textContent !== words) this.status.textContent = words;
  }

  async run(check) {
    if (python.unavailable()) return this.tell("notice", python.unavailable());
    if (this.busy) return;
    const source = this.text;
    this.clear();
    [this.ran, this.busy, this.stopper.hidden] = [source, true, false];
    this.bar.dataset.busy = "";
    this.show();
    const edits = () => Object.fromEntries(applied().map(([id, saved]) => [id, saved.applied]));
    const reply = await python.run(() => ({ cell: this.id, source, edits: edits(), check }), (message) => this.hear(message));
    if (document.activeElement === this.stopper) this.bar.firstChild.focus();
    [this.busy, this.stopper.hidden, this.meter.hidden] = [false, true, true];
    this.status.textContent = this.summary(reply);
    if (reply.error) this.tell("error", reply.error);
    if (reply.words) this.tell(reply.state, reply.words);
    if (reply.state === "right" && source === this.text) this.save({ passed: true });
    if (!reply.error && !reply.stopped && this.frame.matches(".cell")) this.apply(reply.affects && source, reply.affects);
    this.show();
    markLeftBehind();
    delete this.bar.dataset.busy;
  }

  summary({ stopped, error, words, affects }) {
    if (stopped) return "Stopped. Your code is as you left it.";
    if (error || words) return "";
    const done = this.printed.textContent ? "Done." : "Done. It printed nothing.";
    return affects ? `${done} Figures stay as the book drew them.` : done;
  }
}

// How many characters of the listing come before a click.
function offsetOf(listing, { clientX, clientY }) {
  const position = document.caretPositionFromPoint?.(clientX, clientY);
  const range = position ? new Range() : document.caretRangeFromPoint?.(clientX, clientY);
  if (position) range.setEnd(position.offsetNode, position.offset);
  if (!listing.contains(range?.endContainer ?? null)) return undefined;
  range.setStart(listing, 0);
  return range.toString().length;
}

document.querySelector("main").addEventListener("click", (event) => {
  const action = event.target.dataset.do;
  const listing = event.target.closest("pre");
  const below = listing?.closest(".highlight")?.parentNode.nextElementSibling;
  if (action) {
    const cell = cellNamed(event.target.parentNode.dataset.cell);
    if (action === "edit") cell.edit();
    else cell.run(action === "check");
  } else if (PYTHON_FILES && below?.dataset.cell && getSelection().isCollapsed) {
    cellNamed(below.dataset.cell).edit(true, offsetOf(listing, event));
  }
});

for (const id of bars.keys()) if (record.get("code", id)) cellNamed(id).restore(record.get("code", id));
markLeftBehind();
