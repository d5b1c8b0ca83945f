// The file that carries a marker's work to marks/saved.py, or to another browser.
/* global page, element, Drafts, Entries */
/* exported Saving */

const Saving = (() => {
  const isText = (value) => typeof value === "string";
  const isTexts = (value) => Array.isArray(value) && value.every(isText);

  function isEntry(entry) {
    const { id, subject, item, marker, mark, comment, missed, replaces, out_of } = entry ?? {};
    return (
      [id, subject, item, comment].every(isText) &&
      [missed, replaces].every(isTexts) &&
      marker === page.marker &&
      Number.isFinite(out_of) &&
      (mark === null || (Number.isFinite(mark) && mark >= 0 && mark <= out_of))
    );
  }

  /** Work on a question that has since been dropped is set aside, or the file would be refused. */
  function save() {
    Drafts.refresh();
    Drafts.markSaved();
    const entries = Drafts.all().map((draft) => draft.entry);
    const record = {
      format: page.format,
      assignment: page.assignment,
      marker: page.marker,
      entries: entries.filter((entry) => page.written.includes(entry.item)),
      set_aside: entries.filter((entry) => !page.written.includes(entry.item)),
    };
    const file = new Blob([JSON.stringify(record, null, 1)], { type: "application/json" });
    element("a", { href: URL.createObjectURL(file), download: page.fileName }).click();
  }

  function parse(text) {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  function entriesIn(record) {
    if (!record?.format || !isText(record.marker)) throw Error("is damaged, or holds no marks");
    if (record.format !== page.format) throw Error("was saved by another version of this page");
    if (record.assignment !== page.assignment) throw Error("is for another marking folder");
    if (record.marker !== page.marker) throw Error(`holds the work of ${record.marker}`);
    const entries = [record.entries, record.set_aside ?? []].flat();
    if (!entries.every(isEntry)) throw Error("is damaged");
    return entries;
  }

  /** Add an entry, and say whether it was news. If neither it nor a draft is later, both stand. */
  function take(entry) {
    const before = Drafts.latest(entry.item, entry.subject);
    const same = before.find((draft) => draft.entry.id === entry.id);
    const drafts = [...before.filter((draft) => draft !== same), { entry, ...same, saved: 1 }];
    const standing = Entries.standing(drafts.map((draft) => draft.entry));
    const kept = drafts.filter((draft) => standing.includes(draft.entry));
    Drafts.set(entry.item, entry.subject, kept);
    return !same && standing.includes(entry);
  }

  /** The number of entries that were news. An error's message is a clause about the file. */
  async function load(file) {
    const text = await file.text().catch(() => "");
    return entriesIn(parse(text)).filter(take).length;
  }

  return { save, load, unsaved: () => Drafts.all().filter((draft) => !draft.saved).length };
})();
