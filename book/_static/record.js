// What this browser keeps for its reader. The format is in book/guide/contributing.md.
// Each change is made to the record as it is stored at that moment, so tabs keep each other's entries.
window.readerRecord = (() => {
  const [FORMAT, VERSION] = ["reader-record", 1];
  const { root, page } = document.documentElement.dataset;
  const KEY = `${FORMAT}:${new URL(root, location.href).pathname}`;
  const BOOK = "*"; // stands for a page, and holds what applies to them all

  const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const mapOf = (test) => (value) => isMap(value) && Object.values(value).every(test);
  const isText = (value) => typeof value === "string";
  const isFlag = (value) => typeof value === "boolean";
  const isCount = (value) => Number.isInteger(value) && value >= 0;
  const isListOfText = (value) => Array.isArray(value) && value.every(isText);
  // An entry of any other kind is kept as it is.
  const KINDS = new Map(Object.entries({
    answers: (value) => isText(value?.chosen) && isFlag(value.checked),
    released: isFlag,
    folds: isFlag,
    deeper: isFlag,
    settings: isFlag,
    figures: mapOf(isText),
    numbers: (value) => isText(value?.text) && isFlag(value.checked),
    code: (value) => [value?.text, value?.applied ?? ""].every(isText) && isListOfText(value.affects ?? []) && Number.isFinite(value.time),
    revision: (value) => [value?.level, value?.variant].every(isCount) && [value.due, value.time].every(Number.isFinite),
    place: (value) => [value?.section, value?.heading].every(isText) && [value.through, value.time].every(Number.isFinite),
  }));
  const fits = (kind, value) => KINDS.get(kind)?.(value) ?? true;

  // Maps have no prototype, so that no name in a record means anything special.
  const map = (entries) => Object.assign(Object.create(null), entries);
  const empty = () => ({ format: FORMAT, version: VERSION, pages: map() });

  // Gives { record }, or { problem } if the text is "foreign", "newer" or "damaged".
  function parse(text) {
    let record;
    try {
      record = JSON.parse(text, (_, value) => (isMap(value) ? map(value) : value));
    } catch {
      return { problem: text.includes(`"${FORMAT}"`) ? "damaged" : "foreign" };
    }
    if (record?.format !== FORMAT) return { problem: "foreign" };
    if (Number.isInteger(record.version) && record.version > VERSION) return { problem: "newer" };
    return record.version === VERSION && mapOf(mapOf(isMap))(record.pages) ? { record } : { problem: "damaged" };
  }

  function entriesOf({ pages }) {
    return Object.entries(pages).flatMap(([page, kinds]) => Object.entries(kinds).flatMap(
      ([kind, values]) => Object.entries(values).map(([id, value]) => ({ page, kind, id, value })),
    ));
  }

  function put({ pages }, { page, kind, id, value }) {
    const kinds = (pages[page] ??= map());
    const values = (kinds[kind] ??= map());
    if (value === undefined) delete values[id];
    else values[id] = value;
    if (!Object.keys(values).length) delete kinds[kind];
    if (!Object.keys(kinds).length) delete pages[page];
  }

  const unsaved = new Map(); // changes that could not be stored, which last as long as this page
  let seen; // { text, record, problem }, as last read
  let full = false;

  function read() {
    let text;
    try {
      text = localStorage.getItem(KEY);
    } catch {
      return (seen ??= { text: null, record: empty(), problem: "blocked" });
    }
    if (text !== seen?.text) {
      const { record = empty(), problem } = text === null ? {} : parse(text);
      seen = { text, record, problem: problem === "foreign" ? "damaged" : problem };
      for (const entry of unsaved.values()) put(record, entry);
    }
    return seen;
  }

  // What cannot be read is never written over.
  function store(record) {
    if (seen.problem) return false;
    const text = JSON.stringify(record);
    try {
      localStorage.setItem(KEY, text);
    } catch {
      return false;
    }
    seen = { text, record };
    unsaved.clear();
    return true;
  }

  // A tab learns of another's write a moment late, so two that write together can undo each other's
  // changes. Each tab therefore makes its latest changes again if it finds them undone.
  const LAG = 2000; // milliseconds
  const latest = new Set();
  const textAt = ({ pages }, { page, kind, id }) => JSON.stringify(pages[page]?.[kind]?.[id]);

  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEY || newValue === null || !latest.size) return;
    const { record } = read();
    const found = JSON.stringify(record);
    for (const entry of latest) if (textAt(record, entry) === entry.before) put(record, entry);
    if (JSON.stringify(record) !== found) store(record);
  });

  function change(entries) {
    const { record } = read();
    for (const entry of entries) {
      entry.before = textAt(record, entry);
      latest.add(entry);
      setTimeout(() => latest.delete(entry), LAG);
      put(record, entry);
      unsaved.set(JSON.stringify([entry.page, entry.kind, entry.id]), entry);
    }
    full = !store(record);
    dispatchEvent(new Event("record-changed"));
  }

  const scope = (page) => ({
    get(kind, id) {
      const value = read().record.pages[page]?.[kind]?.[id];
      return fits(kind, value) ? value : undefined;
    },
    set(kind, id, value) {
      const text = JSON.stringify(value);
      if (text === textAt(read().record, { page, kind, id })) return;
      change([{ page, kind, id, value: text && JSON.parse(text) }]);
    },
  });

  const all = (kind) => entriesOf(read().record).filter((entry) => entry.kind === kind && fits(kind, entry.value));

  // Adds a file's entries, wholly or not at all. The file's entry wins, unless its time shows it to be older.
  function merge(text) {
    const { record: given, problem } = parse(text);
    if (problem) return { problem };
    const entries = entriesOf(given);
    if (!entries.every(({ kind, value }) => fits(kind, value))) return { problem: "damaged" };
    const merged = empty();
    Object.assign(merged, read().record, { pages: merged.pages });
    const older = ({ page, kind, id, value }) => scope(page).get(kind, id)?.time > value?.time;
    for (const entry of [...entriesOf(seen.record), ...entries.filter((entry) => !older(entry))]) put(merged, entry);
    if (!store(merged)) return { problem: "unstored" };
    full = false;
    dispatchEvent(new Event("record-changed"));
    return {};
  }

  function clear() {
    if (read().problem !== "blocked") localStorage.removeItem(KEY);
    unsaved.clear();
    latest.clear();
    [seen, full] = [undefined, false];
    dispatchEvent(new Event("record-changed"));
  }

  return {
    ...scope(page),
    book: scope(BOOK),
    all,
    forget: (kind) => change(all(kind).map((entry) => ({ ...entry, value: undefined }))),
    // Why nothing is being kept, if that is so: "blocked", "full", "newer" or "damaged".
    problem: () => read().problem ?? (full ? "full" : undefined),
    // A record that cannot be read is handed over untouched.
    text: () => (read().problem && seen.text !== null ? seen.text : `${JSON.stringify(seen.record, null, 1)}\n`),
    merge,
    clear,
  };
})();
