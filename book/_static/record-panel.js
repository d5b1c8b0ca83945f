// Tells the reader what is being kept, and works the panel that exports, imports and clears it.
(() => {
  const record = window.readerRecord;
  const LARGEST = 10e6; // bytes, which is more than a browser would store
  const NOT_KEPT = {
    blocked: "This browser does not let the book store anything, so nothing is kept.",
    full: "This browser's storage is full, so your latest changes are not kept.",
    newer: "Your progress was saved by a newer edition of the book. It is left as it is, and nothing more is kept until you clear it. Export it first.",
    damaged: "Your saved progress is damaged. It is left as it is, and nothing more is kept until you clear it. Export it first.",
  };
  const REFUSED = {
    huge: "is far too large to be a progress file. Choose the one that Export saved.",
    unread: "could not be read. Choose it again.",
    foreign: "is not a progress file. Choose the one that Export saved, unchanged.",
    damaged: "is a damaged progress file. Export it again from the browser that it came from.",
    newer: "comes from a newer edition of the book. Import it there.",
    unstored: "could not be stored in this browser.",
  };

  function watch(show) {
    for (const type of ["record-changed", "storage", "pageshow"]) addEventListener(type, show);
    show();
  }

  const warning = document.querySelector("footer .not-kept");
  if (warning) watch(() => (warning.hidden = !record.problem()));

  const panel = document.querySelector(".record-panel");
  if (!panel) return;
  const part = (name) => panel.querySelector(`[data-part="${name}"]`);
  const say = (words) => (part("status").textContent = words);
  const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

  function summary() {
    const [answers, numbers, code, revised, figures, places] = ["answers", "numbers", "code", "revision", "figures", "place"].map((kind) => record.all(kind).length);
    const practice = [code && `your code in ${count(code, "cell")}, `, revised && `${count(revised, "revised item")}, `].filter(Boolean).join("");
    return `This browser holds ${count(answers + numbers, "answer")}, ${practice}the settings of ${count(figures, "figure")}, and your place in ${count(places, "chapter")}.`;
  }

  async function take(file) {
    if (file.size > LARGEST) return "huge";
    const text = await file.text().catch(() => null);
    return text === null ? "unread" : record.merge(text).problem;
  }

  function askToClear(asking) {
    [part("actions").hidden, part("question").hidden] = [asking, !asking];
    part(asking ? "keep" : "clear").focus();
  }

  part("export").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([record.text()], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "book-progress.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say("Look for book-progress.json among your downloads.");
  });
  part("import").addEventListener("click", () => part("file").click());
  part("file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const problem = await take(file);
    target.value = ""; // or choosing the same file again would do nothing
    say(problem ? `“${file.name}” ${REFUSED[problem]} Nothing has changed.` : `Imported “${file.name}”.`);
  });
  part("clear").addEventListener("click", () => askToClear(true));
  part("keep").addEventListener("click", () => askToClear(false));
  part("confirm").addEventListener("click", () => {
    record.clear();
    askToClear(false);
    say("Cleared.");
  });
  watch(() => (part("summary").textContent = NOT_KEPT[record.problem()] ?? summary()));
  panel.hidden = false;
})();
