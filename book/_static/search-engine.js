// Finds the sections that answer a query, with MiniSearch. book/_ext/search.py writes SEARCH_INDEX.
window.searchBook = (() => {
  const { MiniSearch, SEARCH_INDEX } = window;
  const { wordsOf, compoundsOf, stem, namesIn, isIgnored } = window.searchWords;
  const { sections, synonyms } = SEARCH_INDEX;
  const FIELDS = { teaches: 6, heading: 2, text: 1, code: 1, definitions: 0.5, page: 0.5 };
  const LONGEST_QUERY = 300; // in letters, since correcting a pasted page would freeze the tab

  // Headings are mostly questions, so their small words count too when they come in the same order.
  const pairsOf = (words) => words.slice(1).map((word, i) => `${stem(words[i])} ${stem(word)}`);
  const lessonOn = (name) => `${name.term} taught`;
  const exactly = (compound) => `"${compound}"`; // cross_validate is not cross-validation

  const uses = new Map(); // how often the book has each word
  function termsOf(text, field) {
    if (field === "teaches") return text.split("\n").flatMap((name) => namesIn(wordsOf(name))).map(lessonOn);
    const [words, compounds] = [wordsOf(text), compoundsOf(text)];
    const plain = [...words.filter((word) => field === "heading" || !isIgnored(word)), ...compounds];
    for (const word of plain) uses.set(word, (uses.get(word) ?? 0) + 1);
    return [
      ...plain.map(stem),
      ...compounds.map(exactly),
      ...namesIn(words).map(({ term }) => term),
      ...(field === "heading" ? pairsOf(words) : []),
    ];
  }

  const index = new MiniSearch({ fields: Object.keys(FIELDS), tokenize: termsOf, processTerm: (term) => term });
  index.addAll(sections.map((section, id) => ({ ...section, id, teaches: section.teaches.join("\n") })));

  const inNames = new Set(synonyms.flat().flatMap((name) => [...wordsOf(name), wordsOf(name).join("")]));
  const vocabulary = new Set([...uses.keys(), ...inNames]);
  const knownStems = new Set([...vocabulary].map(stem));
  const dictionary = new MiniSearch({ fields: ["id"], tokenize: (word) => [word] });
  dictionary.addAll([...vocabulary].map((id) => ({ id })));

  // A word that the book lacks is unfinished or mistyped. The book's own terms are the likeliest.
  function correct(word) {
    if (vocabulary.has(word) || isIgnored(word) || !/^\p{L}{3}/u.test(word)) return word;
    const typos = knownStems.has(stem(word)) || word.length < 4 ? 0 : word.length < 6 ? 1 : 2;
    const [best] = dictionary.search(word, {
      prefix: true,
      fuzzy: typos,
      boostDocument: (id) => (inNames.has(id) ? 1.3 : 1) + Math.log1p(uses.get(id) ?? 0) / 50,
    });
    return best?.id ?? word;
  }

  // The terms to look for, each with its weight.
  function weigh(query, words, telling) {
    const code = query.split(/\s+/).filter((piece) => /\p{L}_\p{L}|\p{Ll}\p{Lu}/u.test(piece));
    const weights = new Map([
      ...[...pairsOf(words), ...compoundsOf(query).map(stem)].map((term) => [term, 0.3]),
      ...telling.map((word) => [stem(word), 1]),
      ...code.flatMap(compoundsOf).map((compound) => [exactly(compound), 8]),
    ]);
    for (const name of namesIn(words)) {
      // A name outweighs its own words, so that its synonyms do as well as it does.
      const own = words.slice(name.start, name.end);
      weights.set(name.term, 1);
      for (const pair of pairsOf(own)) weights.delete(pair);
      for (const word of own.map(stem)) if (weights.has(word)) weights.set(word, 0.5 / own.length);
      // Its lesson counts by its share of the query, so "model" does not take over a long question.
      weights.set(lessonOn(name), Math.min(1, own.length / telling.length));
    }
    return weights;
  }

  return (text) => {
    const query = text.slice(0, LONGEST_QUERY);
    const typed = wordsOf(query);
    const words = typed.map(correct);
    const telling = words.every(isIgnored) ? words : words.filter((word) => !isIgnored(word));
    const weights = weigh(query, words, telling);
    const found = index.search(query, {
      tokenize: () => [...weights.keys()],
      boost: FIELDS,
      boostTerm: (term) => weights.get(term),
      boostDocument: (id) => sections[id].weight,
    });
    return {
      sections: found.map(({ id }) => sections[id]),
      terms: new Set(weights.keys()),
      corrections: typed.map((word, i) => [word, words[i]]).filter(([from, to]) => from !== to),
      unknown: words.filter((word) => !isIgnored(word) && !knownStems.has(stem(word))),
    };
  };
})();
