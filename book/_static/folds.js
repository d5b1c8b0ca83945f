// Remembers which folds are open, and works the switch that opens all the optional ones.
(() => {
  const record = window.readerRecord;

  // Code and solutions are known by their section and first words, which outlast edits elsewhere.
  const named = new Map();
  for (const fold of document.querySelectorAll("main details:is(.fold, :not([class]))")) {
    const label = (fold.matches(".fold") && fold.querySelector("pre")) || fold.firstElementChild;
    const name = `${fold.closest("section")?.id}/${label?.textContent.split("\n", 1)[0]}`;
    named.set(name, (named.get(name) ?? 0) + 1);
    const id = `${name}/${named.get(name)}`;
    if (record.get("folds", id)) fold.open = true;
    fold.addEventListener("toggle", () => record.set("folds", id, fold.open || undefined));
  }

  // An optional part follows the switch, unless the reader has since opened or shut it.
  const allOpen = () => record.book.get("settings", "deeper") ?? false;
  const optional = document.querySelectorAll("details.deeper");
  const toggle = document.querySelector(".all-deeper input");
  if (!toggle) return;

  function show() {
    toggle.checked = allOpen();
    for (const fold of optional) fold.open = record.get("deeper", fold.id) ?? toggle.checked;
  }

  show();
  for (const fold of optional) {
    fold.addEventListener("toggle", () => record.set("deeper", fold.id, fold.open === allOpen() ? undefined : fold.open));
  }
  toggle.addEventListener("change", () => {
    record.book.set("settings", "deeper", toggle.checked || undefined);
    record.forget("deeper");
    show();
  });
})();
