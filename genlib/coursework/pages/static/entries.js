// Entries, as marks/entries.py defines them, and what several of them amount to.
/* global page */
/* exported Entries */

const Entries = (() => {
  const CONSONANTS = "bcdfghjkmnpqrstvwxz";

  function newId() {
    const bytes = crypto.getRandomValues(new Uint8Array(8));
    const name = Array.from(bytes, (byte) => CONSONANTS[byte % CONSONANTS.length]).join("");
    return `${name.slice(0, 4)}-${name.slice(4)}`;
  }

  function make({ label, question }, { mark, comment, missed }, replaces) {
    return {
      id: newId(),
      subject: label,
      item: question.name,
      marker: page.marker,
      mark,
      comment: comment.trim(),
      missed,
      replaces: [...new Set(replaces)].sort(),
      out_of: question.points,
      scheme: question.scheme,
      at: new Date().toISOString(),
    };
  }

  const isEmpty = (entry) => entry.mark === null && !entry.comment;

  const isStale = (entry, question) => (entry.out_of ?? question.points) !== question.points;

  /** Those that no other replaces, once each. */
  function standing(entries) {
    const replaced = new Set(entries.flatMap((entry) => entry.replaces));
    const distinct = new Map(entries.map((entry) => [entry.id, entry]));
    return [...distinct.values()].filter((entry) => !replaced.has(entry.id));
  }

  /** The numbers of the lines that were ticked, as far as the entry can tell us. */
  function ticks(entry, { lines, points, scheme }) {
    const texts = lines.map((line) => line.text);
    const ticked = entry.missed.length > 0 || entry.mark === points;
    const known = entry.scheme === scheme && entry.missed.every((text) => texts.includes(text));
    return ticked && known ? [...texts.keys()].filter((n) => !entry.missed.includes(texts[n])) : [];
  }

  /** An answer's state, the entries that say something, and the one whose mark counts. */
  function verdict(entries, question) {
    const views = standing(entries).filter((entry) => !isEmpty(entry));
    const given = views.filter((entry) => entry.mark !== null && !isStale(entry, question));
    const marks = new Set(given.map((entry) => entry.mark));
    const comments = new Set(views.map((entry) => entry.comment).filter(Boolean));
    const comment = [...comments].join("\n\n");
    if (marks.size > 1) return { state: "disputed", views, comment };
    const chosen = given.findLast((entry) => entry.comment) ?? given.at(-1);
    return { state: chosen ? "marked" : "unmarked", views, chosen, comment };
  }

  return { make, isEmpty, isStale, standing, ticks, verdict };
})();
