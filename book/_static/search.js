// The search page: shows what search-engine.js finds, as the reader types.
(() => {
  const { wordsOf, compoundsOf, stem, namesIn } = window.searchWords;
  const MOST_SHOWN = 30;
  const [EXCERPT, LEAD] = [36, 10]; // in words
  const input = document.getElementById("query");

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // For each piece of a text, the terms that it holds or is part of. The next keystroke reuses them.
  const analysed = new Map();
  function analyse(text) {
    const pieces = text.split(" ");
    const words = pieces.map(wordsOf);
    const held = pieces.map((piece, i) => [...words[i], ...(words[i][1] ? compoundsOf(piece) : [])].map(stem));
    const owners = words.flatMap((own, i) => own.map(() => i));
    for (const { term, start, end } of namesIn(words.flat())) {
      for (const i of owners.slice(start, end)) held[i].push(term);
    }
    analysed.set(text, held);
    return held;
  }

  // The first stretch of the text that has the most of the query in it, and where its matches lie.
  function excerpt(text, terms) {
    const pieces = text.split(" ");
    const held = (analysed.get(text) ?? analyse(text)).map((all) => all.filter((term) => terms.has(term)));
    const variety = held.map((here, i) => here.length && new Set(held.slice(i, i + EXCERPT - LEAD).flat()).size);
    const start = Math.max(0, Math.min(variety.indexOf(Math.max(...variety)) - LEAD, pieces.length - EXCERPT));
    const shown = pieces.slice(start, start + EXCERPT)
      .flatMap((piece, i) => [held[start + i].length ? element("mark", piece) : piece, " "]);
    return {
      paragraph: element("p", start ? "… " : "", ...shown, start + EXCERPT < pieces.length ? "…" : ""),
      matches: held.slice(start, start + EXCERPT).flatMap((here, i) => (here.length ? [start + i] : [])),
    };
  }

  // The link asks the page to open each fold or held part in which the excerpt has a match.
  function result({ url, anchor, page, heading, text, parts = [] }, terms) {
    const { paragraph, matches } = excerpt(text, terms);
    const wanted = parts.filter(([, from, to]) => matches.some((at) => from <= at && at < to));
    const query = wanted.length ? `?${new URLSearchParams(wanted.map(([name]) => ["open", name]))}` : "";
    const link = Object.assign(element("a", heading), { href: `${url}${query}#${anchor}` });
    return element("li", element("small", page), link, paragraph);
  }

  function summary({ sections, corrections, unknown }) {
    if (!sections.length) return "No section has those words. Try others.";
    return [
      ...corrections.map(([from, to]) => `Reading “${from}” as “${to}”.`),
      ...unknown.map((word) => `No section has “${word}”.`),
      `${sections.length} ${sections.length === 1 ? "section" : "sections"} found.`,
      sections.length > MOST_SHOWN ? `These are the best ${MOST_SHOWN}.` : "",
    ].join(" ");
  }

  function search() {
    const found = window.searchBook(input.value);
    document.getElementById("search-results").replaceChildren(
      ...found.sections.slice(0, MOST_SHOWN).map((section) => result(section, found.terms)),
    );
    document.getElementById("search-status").textContent = input.value.trim() && summary(found);
  }

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  search();
})();
