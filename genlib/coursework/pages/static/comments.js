// Comments to use again: every line of every comment on a question, the most used first.
/* global Editing */
/* exported Comments */

const Comments = (() => {
  const SHOWN = 9;

  const linesOf = (comment) => comment.split("\n").map((line) => line.trim());

  function gather(question) {
    const uses = new Map();
    for (const task of question.tasks) {
      const lines = Editing.verdict(task).views.flatMap((entry) => linesOf(entry.comment));
      for (const line of new Set(lines)) if (line) uses.set(line, (uses.get(line) ?? 0) + 1);
    }
    return Array.from(uses, ([text, count]) => ({ text, count })).sort((a, b) => b.count - a.count);
  }

  function matching(comments, search) {
    const words = search.toLowerCase().split(/\s+/);
    const matches = ({ text }) => words.every((word) => text.toLowerCase().includes(word));
    return comments.filter(matches).slice(0, SHOWN);
  }

  function added(comment, line) {
    return linesOf(comment).includes(line) ? comment : `${comment}\n${line}`.trim();
  }

  return { gather, matching, added };
})();
