// The changes that a marker can make to one answer's mark and comment.
/* global Drafts, Entries */
/* exported Editing */

const Editing = (() => {
  let checkpoints = [];

  const draftsOf = (task) => Drafts.get(task.question.name, task.label);
  const store = (task, drafts) => Drafts.set(task.question.name, task.label, drafts);

  function verdict(task) {
    const entries = [...task.opinions, ...draftsOf(task).map((draft) => draft.entry)];
    return Entries.verdict(entries, task.question);
  }

  function ticksOf(task, entry) {
    const draft = draftsOf(task).find((draft) => draft.entry.id === entry.id);
    const current = entry.scheme === task.question.scheme;
    return (current && draft?.ticks) || Entries.ticks(entry, task.question);
  }

  /** What the controls show. */
  function form(task) {
    const { chosen, comment } = verdict(task);
    if (!chosen) return { mark: null, missed: [], ticks: [], comment };
    return { mark: chosen.mark, missed: chosen.missed, ticks: ticksOf(task, chosen), comment };
  }

  /** Replace all that the marker can see. A draft that never left the browser needs no mention. */
  function change(task, changes) {
    const drafts = Drafts.latest(task.question.name, task.label);
    const replaces = [
      ...task.opinions.flatMap((entry) => [entry.id, ...entry.replaces]),
      ...drafts.flatMap(({ entry, saved }) => [...(saved ? [entry.id] : []), ...entry.replaces]),
    ];
    const changed = { ...form(task), ...changes };
    const entry = Entries.make(task, changed, replaces);
    const pointless = Entries.isEmpty(entry) && replaces.length === 0;
    store(task, pointless ? [] : [{ entry, saved: 0, ticks: changed.ticks }]);
  }

  const unticked = ({ lines }, ticks) =>
    lines.filter((_, n) => !ticks.includes(n)).map((line) => line.text);

  function giveFor(task, ticks) {
    const { lines, points } = task.question;
    const sum = Number(ticks.reduce((total, n) => total + lines[n].points, 0).toFixed(6));
    change(task, { mark: Math.min(sum, points), ticks, missed: unticked(task.question, ticks) });
  }

  /** Clearing the last tick leaves no mark, so that a slip of the finger cannot give 0. */
  function tick(task, line) {
    const before = form(task).ticks;
    const ticks = before.includes(line) ? before.filter((n) => n !== line) : [...before, line];
    if (ticks.length > 0) giveFor(task, ticks);
    else change(task, { mark: null, ticks, missed: [] });
  }

  function full(task) {
    const { lines, points } = task.question;
    change(task, { mark: points, ticks: [...lines.keys()], missed: [] });
  }

  /** Each keystroke starts from the checkpoint, so a refused 45 does not leave its 4 behind. */
  function type(task, mark) {
    rollBack(task);
    const before = form(task);
    if (mark === before.mark) return;
    const ticks = mark === null ? [] : before.ticks;
    change(task, { mark, ticks, missed: ticks.length > 0 ? unticked(task.question, ticks) : [] });
  }

  function adopt(task, entry) {
    const { mark, missed, comment } = entry;
    change(task, { mark, missed, comment, ticks: ticksOf(task, entry) });
  }

  /** Start afresh. An old draft must never come back once a later one may be in a file. */
  function forget(task) {
    checkpoints = [draftsOf(task)];
  }

  function checkpoint(task) {
    checkpoints.push(draftsOf(task));
  }

  function rollBack(task) {
    store(task, checkpoints.at(-1));
  }

  /** Go back by one change, and say whether there was one. */
  function undo(task) {
    const ids = (drafts) => drafts.map((draft) => draft.entry.id).join();
    const unchanged = () => ids(checkpoints.at(-1)) === ids(draftsOf(task));
    while (checkpoints.length > 1 && unchanged()) checkpoints.pop();
    if (unchanged()) return false;
    rollBack(task);
    return true;
  }

  return {
    verdict,
    form,
    ticksOf,
    tick,
    full,
    type,
    adopt,
    zero: (task) => giveFor(task, []),
    comment: (task, comment) => change(task, { comment }),
    withdraw: (task) => change(task, { mark: null, missed: [], ticks: [], comment: "" }),
    forget,
    checkpoint,
    rollBack,
    undo,
  };
})();
