// Drawing the page. Only HTML that Python has made safe is ever given to innerHTML.
/* global page, ui, element, counted, figure, Drafts, Editing, Entries, Saving */
/* exported View */

const View = (() => {
  const ADOPT_KEYS = "abeh";
  const STATES = { marked: "Marked", unmarked: "Not marked", disputed: "Markers disagree" };

  const hint = (key) => key && element("kbd", { ariaHidden: "true" }, key.toUpperCase());
  const prose = (html) => element("div", { className: "prose", innerHTML: html });
  const soft = (words) => element("span", { className: "soft" }, words);

  function keyed(control, key) {
    if (key) control.setAttribute("aria-keyshortcuts", key);
    return control;
  }

  function picker(choose) {
    const tab = (question) => {
      const title = element("span", { className: "title" }, question.title);
      question.tally = soft("");
      question.tab = element("button", { onclick: () => choose(question) });
      question.tab.append(element("b", {}, question.name), " ", title, " ", question.tally);
      return question.tab;
    };
    ui.questions.replaceChildren(...page.questions.map(tab));
  }

  function question(shown, tick) {
    const row = (line, n) => {
      const key = n < 9 && String(n + 1);
      const box = keyed(element("input", { type: "checkbox", onclick: () => tick(n) }), key);
      const points = element("b", {}, `+${figure(line.points)}`);
      return element("label", {}, hint(key) || soft(""), box, prose(line.html), points);
    };
    ui.lines.replaceChildren(...shown.lines.map(row));
    for (const part of ["ask", "model", "rubric"]) {
      ui[part].innerHTML = shown[part];
      ui[part].parentElement.hidden = !shown[part];
    }
    ui.outOf.textContent = `out of ${figure(shown.points)}`;
    for (const other of page.questions) other.tab.setAttribute("aria-current", other === shown);
  }

  function heading({ label, index, question }) {
    ui.label.textContent = label;
    ui.position.textContent = `${question.name}, ${index + 1} of ${question.tasks.length}`;
  }

  function answer({ html, notes, shown }) {
    const note = (words) => element("p", { className: "note" }, words);
    const value = ([name, text]) => [element("dt", {}, name), element("dd", {}, text)];
    ui.answer.replaceChildren(
      ...notes.map(note),
      html ? prose(html) : element("p", { className: "soft" }, "Nothing written."),
    );
    ui.values.replaceChildren(...shown.flatMap(value));
    ui.values.parentElement.hidden = shown.length === 0;
  }

  function noAnswer() {
    ui.answer.replaceChildren();
    ui.values.parentElement.hidden = true;
  }

  function ticksList(task, entry) {
    const ticks = Editing.ticksOf(task, entry);
    const item = (met, words) =>
      element("li", { className: met ? "good" : "soft" }, `${met ? "✓" : "✗"} `, words);
    const { lines } = task.question;
    if (ticks.length === 0) return entry.missed.map((text) => item(false, text));
    return lines.map((line, n) => item(ticks.includes(n), line.text));
  }

  function card(task, entry, key, adopt) {
    const stale = Entries.isStale(entry, task.question);
    const outOf = figure(entry.out_of ?? task.question.points);
    const mark = `${stale ? "was " : ""}${figure(entry.mark)} out of ${outOf}`;
    const button = element("button", { onclick: () => adopt(entry) }, "Use this ", hint(key));
    const given = element("b", {}, entry.mark === null ? "no mark" : mark);
    return element(
      "div",
      { className: "opinion" },
      element("h3", {}, entry.marker, " ", given),
      element("ul", {}, ...ticksList(task, entry)),
      entry.comment && element("p", { className: "text" }, entry.comment),
      !stale && entry.mark !== null && keyed(button, key),
    );
  }

  /** Marks that the controls cannot show: several at once, or one out of other points. */
  function opinions(task, adopt) {
    const worthShowing = (entries) =>
      entries.length > 1 || entries.some((entry) => Entries.isStale(entry, task.question));
    const earlier = task.opinions.filter((entry) => !Entries.isEmpty(entry));
    const shown = [Editing.verdict(task).views, earlier].find(worthShowing) ?? [];
    const cards = shown.map((entry, n) => card(task, entry, ADOPT_KEYS[n], adopt));
    ui.opinions.replaceChildren(...cards);
    ui.opinions.parentElement.hidden = shown.length === 0;
  }

  function remarks(task, { state, chosen }, { mark, ticks }) {
    const { lines, scheme } = task.question;
    const sum = ticks.reduce((total, n) => total + lines[n].points, 0);
    return [
      state === "disputed" && "Use one of their marks, or give your own. It replaces them all.",
      chosen && chosen.marker !== page.marker && `Given by ${chosen.marker}.`,
      chosen?.scheme && chosen.scheme !== scheme && "The rubric has changed since.",
      ticks.length > 0 && figure(sum) !== figure(mark) && `The ticks add up to ${figure(sum)}.`,
    ];
  }

  /** The field that is being `typed` in keeps its text. */
  function controls(task, typed) {
    const [verdict, form] = [Editing.verdict(task), Editing.form(task)];
    ui.lines.querySelectorAll("input").forEach((box, n) => (box.checked = form.ticks.includes(n)));
    if (typed !== ui.mark) {
      ui.mark.value = figure(form.mark);
      ui.mark.removeAttribute("aria-invalid");
    }
    if (typed !== ui.comment) ui.comment.value = form.comment;
    ui.commenting.disabled = verdict.state === "disputed";
    ui.state.textContent = STATES[verdict.state];
    ui.state.className = verdict.state;
    ui.remarks.textContent = remarks(task, verdict, form).filter(Boolean).join(" ");
  }

  function comments(shown, insert) {
    const item = ({ text, count }, n) => {
      const button = element("button", { onclick: () => insert(text) }, hint(String(n + 1)));
      button.append(element("span", {}, text), soft(`×${count}`));
      return element("li", {}, button);
    };
    ui.bank.replaceChildren(...shown.map(item));
  }

  function progress() {
    const count = (tasks, state) => tasks.filter((task) => task.state === state).length;
    for (const { tally, tasks } of page.questions) {
      tally.textContent = `${count(tasks, "marked")}/${tasks.length}`;
    }
    const [marked, disputed] = [count(page.tasks, "marked"), count(page.tasks, "disputed")];
    Object.assign(ui.progress, { max: page.tasks.length, value: marked });
    ui.done.textContent = `${marked} of ${page.tasks.length} marked`;
    ui.disputes.textContent = counted(disputed, "disagreement");
    ui.nextDisputed.hidden = disputed === 0;
  }

  function safety() {
    const unsaved = Saving.unsaved();
    const waiting = `${counted(unsaved, "mark")} not yet in a saved file`;
    const settled = Drafts.all().length > 0 ? `All saved. ${ui.afterSaving.textContent}` : "";
    ui.unsaved.textContent = unsaved ? waiting : settled;
    ui.save.classList.toggle("primary", unsaved > 0);
    ui.unkept.hidden = !Drafts.failing();
  }

  return {
    picker,
    question,
    heading,
    answer,
    noAnswer,
    opinions,
    controls,
    comments,
    progress,
    safety,
  };
})();
