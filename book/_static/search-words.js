// Turns text into the terms that search compares. The book and a query are read in the same way.
window.searchWords = (() => {
  const { SEARCH_INDEX, Stemmer } = window;
  const LONGEST_NAME = 6; // in words
  const IGNORED = new Set(
    `a about an and are as at be between by can could define definition did difference do does explain
    for from how i if in is it its me mean meaning my of on or should that the this to use versus vs was
    we what whats when where which who why will with would you`.split(/\s+/),
  );

  // "Regularization" is "regularisation", and "Occam’s" is "occam".
  const fold = (text) =>
    text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "").toLowerCase()
      .replace(/([iy])z(?=[aei])/g, "$1s").replace(/(neighb|col|behavi)or/g, "$1our");

  // "GridSearchCV", "roc_auc_score" and "trade-off" are each several words, and also one compound.
  const wordsOf = (text) =>
    fold(text.replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3 $2$4").replaceAll("²", " 2"))
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const compoundsOf = (text) =>
    (text.match(/[\p{L}\p{N}_-]+/gu) ?? [])
      .filter((run) => /.[-_\p{Lu}]/u.test(run)).map(wordsOf)
      .filter((parts) => parts.length > 1).map((parts) => parts.join(""));

  const stemmer = new Stemmer();
  const stems = new Map();
  const stem = (word) => stems.get(word) ?? stems.set(word, stemmer.stemWord(word)).get(word);

  // Every name in a group of synonyms stands for one term, which no word can be mistaken for.
  // Spaces are dropped, so that "over fitting" and "hyperparameter" are known too.
  const concepts = new Map(
    SEARCH_INDEX.synonyms.flatMap((names, i) => names.map((name) => [wordsOf(name).map(stem).join(""), `=${i}`])),
  );

  // The longest name wins: "false positive rate" is not also "false positive".
  function namesIn(words) {
    const found = [];
    for (let start = 0; start < words.length; ) {
      let [joined, name] = ["", null];
      for (let end = start + 1; end <= Math.min(words.length, start + LONGEST_NAME); end++) {
        joined += stem(words[end - 1]);
        if (concepts.has(joined)) name = { term: concepts.get(joined), start, end };
      }
      if (name) found.push(name);
      start = name ? name.end : start + 1;
    }
    return found;
  }

  const isIgnored = (word) => IGNORED.has(word);
  return { wordsOf, compoundsOf, stem, namesIn, isIgnored };
})();
