// The marker's own work, kept in the browser under one key for each answer.
//
// A draft is an entry, whether it has been `saved` in a file, and its `ticks`. An answer has one
// draft, or more if it was also marked in another browser.
/* global page */
/* exported Drafts */

const Drafts = (() => {
  const PREFIX = `genlib:${JSON.stringify([page.assignment, page.marker])}`;
  const PLACE = `${PREFIX}place`;
  const known = new Map();
  const unkept = new Set(); // keys that storage would not take
  let refused = false;

  // Chromium may cut a page from a disk off from storage, if it asks before the browser has taken
  // the page in. Reading the cookies waits for that.
  if (location.protocol === "file:") void document.cookie;

  const keyOf = (question, label) => PREFIX + JSON.stringify([question, label]);
  const isDraftKey = (key) => key.startsWith(`${PREFIX}[`);

  function read(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  function write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  function storedKeys() {
    try {
      return Object.keys(localStorage).filter(isDraftKey);
    } catch {
      return [];
    }
  }

  function reread(key) {
    if (!unkept.has(key)) known.set(key, read(key) ?? known.get(key) ?? []);
  }

  function refresh() {
    storedKeys().forEach(reread);
  }

  const get = (question, label) => known.get(keyOf(question, label)) ?? [];

  /** As `get`, but sure to include what another tab has just done. */
  function latest(question, label) {
    reread(keyOf(question, label));
    return get(question, label);
  }

  function put(key, drafts) {
    known.set(key, drafts);
    if (write(key, drafts)) unkept.delete(key);
    else unkept.add(key);
  }

  const all = () => [...known.values()].flat();

  /** `saved` is 0 or 1, so that this needs no more room when storage is full. */
  function markSaved() {
    for (const [key, drafts] of known) {
      const saved = drafts.map((draft) => ({ ...draft, saved: 1 }));
      if (drafts.some((draft) => !draft.saved)) put(key, saved);
    }
  }

  /** Call `changed` with a test of which answer it was, whenever another tab changes one. */
  function watch(changed) {
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue === null) return restore(key, changed);
      if (!isDraftKey(key)) return;
      reread(key);
      changed((question, label) => key === keyOf(question, label));
    });
  }

  /** Storage was cleared behind the page's back, so put back what it knows. */
  function restore(cleared, changed) {
    for (const [key, drafts] of known) if (cleared === null || cleared === key) put(key, drafts);
    changed(() => false);
  }

  function keepPlace(place) {
    refused = !write(PLACE, place);
  }

  refresh();
  return {
    get,
    latest,
    set: (question, label, drafts) => put(keyOf(question, label), drafts),
    all,
    refresh,
    markSaved,
    watch,
    keepPlace,
    place: () => read(PLACE),
    failing: () => refused || unkept.size > 0,
    atRisk: () => [...unkept].some((key) => known.get(key).some((draft) => !draft.saved)),
  };
})();
