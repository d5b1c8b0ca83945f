// Moving among the answers, and joining each control to what it does.
/* global page, ui, counted, figure, say */
/* global Answers, Comments, Drafts, Editing, Keys, Saving, View */

(() => {
  const narrow = matchMedia("(max-width: 50rem)");
  let task;
  let bank = [];

  const judge = (one) => (one.state = Editing.verdict(one).state);
  const isOpen = (one) => one.state !== "marked";

  function summary() {
    const { mark } = Editing.form(task);
    return mark === null ? ui.state.textContent : `${figure(mark)} ${ui.outOf.textContent}`;
  }

  function draw(typed) {
    judge(task);
    View.controls(task, typed);
    View.progress();
    View.safety();
  }

  function drawBank() {
    View.comments(Comments.matching(bank, ui.search.value), insert);
    ui.noComments.hidden = bank.length > 0;
  }

  /** Draw all that depends on the marks, with nothing to undo. */
  function drawAfresh() {
    Editing.forget(task);
    View.opinions(task, (entry) => edit(Editing.adopt, entry));
    bank = Comments.gather(task.question);
    drawBank();
    draw();
  }

  // Moving

  function go(next) {
    if (!next) return;
    if (!document.activeElement.matches("footer button, nav button")) Keys.rest();
    const tick = (line) => edit(Editing.tick, line);
    if (next.question !== task?.question) View.question(next.question, tick);
    task = next.question.last = next;
    remember();
    View.heading(task);
    ui.marking.scrollTop = 0;
    drawAfresh();
    say(`${task.label}: ${summary()}.`);
    showAnswer(task);
  }

  function remember() {
    Drafts.keepPlace([task.question.name, task.label]);
    try {
      history.replaceState(null, "", `#${encodeURIComponent(task.label)}`);
    } catch {
      // Some browsers limit how fast the address may change.
    }
  }

  async function showAnswer(wanted) {
    View.noAnswer();
    const answer = await Answers.load(wanted);
    if (wanted !== task) return;
    ui.missing.hidden = Boolean(answer);
    ui.marking.disabled = !answer;
    if (answer) View.answer(answer);
    if (narrow.matches && answer) ui.reading.scrollIntoView();
    else scrollTo(0, 0);
    document.documentElement.dataset.ready = "";
    const { tasks } = task.question;
    [tasks[task.index + 1], following(tasks, isOpen)].filter(Boolean).forEach(Answers.load);
  }

  /** The next of `tasks` that is `wanted`, going round to the start and ending with this one. */
  function following(tasks, wanted) {
    const after = tasks.indexOf(task) + 1;
    return [...tasks.slice(after), ...tasks.slice(0, after)].find(wanted);
  }

  function step(by) {
    const next = task.question.tasks[task.index + by];
    if (next) go(next);
    else say(`This is the ${by > 0 ? "last" : "first"} answer to ${task.question.name}.`);
  }

  function nextUnmarked() {
    const next = following(task.question.tasks, isOpen);
    if (next === task) say(`This is the only answer to ${task.question.name} still to be marked.`);
    else if (next) go(next);
    else if (page.tasks.some(isOpen)) say(`${task.question.name} is done. Press Q for the next.`);
    else say("Every answer is marked. Press S to save your file.");
  }

  function choose(question) {
    go(question.last ?? question.tasks.find(isOpen) ?? question.tasks[0]);
  }

  function nextQuestion() {
    const { questions } = page;
    choose(questions[(questions.indexOf(task.question) + 1) % questions.length]);
  }

  function labelled(label, question) {
    const found = page.tasks.filter((one) => one.label === label);
    return found.find((one) => one.question.name === question) ?? found[0];
  }

  const addressed = () => new URLSearchParams(`label=${location.hash.slice(1)}`).get("label");

  function goToLabel(label) {
    const found = labelled(label, task.question.name);
    if (found) go(found);
    else say(`No answer on this page has the label ${label}.`);
  }

  // Marking

  function edit(change, ...details) {
    if (ui.marking.disabled) return;
    Editing.checkpoint(task);
    change(task, ...details);
    draw();
    say(`${summary()}.`);
  }

  function withdraw() {
    edit(Editing.withdraw);
    say("The mark and the comment are taken back. Press U to undo.");
  }

  function undo() {
    const undone = Editing.undo(task);
    draw();
    say(undone ? `Undone. ${summary()}.` : "There is nothing to undo on this answer.");
  }

  function markTyped() {
    const text = ui.mark.value.trim().replace(",", ".");
    const valid = /^\d*\.?\d*$/.test(text) && Number(text) <= task.question.points;
    if (valid) Editing.type(task, text ? Number(text) : null);
    else Editing.rollBack(task);
    draw(ui.mark);
    if (valid) ui.mark.removeAttribute("aria-invalid");
    else ui.mark.setAttribute("aria-invalid", "true");
    say(valid ? `${summary()}.` : `A mark is a number from 0 to ${figure(task.question.points)}.`);
  }

  function commentTyped() {
    Editing.comment(task, ui.comment.value);
    draw(ui.comment);
  }

  function insert(line) {
    edit(Editing.comment, Comments.added(Editing.form(task).comment, line));
    ui.search.value = "";
    drawBank();
    Keys.rest();
    say(`Added: ${line}`);
  }

  function searchKey(event) {
    const name = Keys.nameOf(event);
    if (event.ctrlKey || event.metaKey || !/^([1-9]|enter)$/.test(name)) return;
    event.preventDefault();
    ui.bank.querySelectorAll("button")[name === "enter" ? 0 : name - 1]?.click();
  }

  // Files

  function save() {
    Saving.save();
    Editing.forget(task);
    draw();
    say(`Look for ${page.fileName} in your downloads. ${ui.afterSaving.textContent}`);
  }

  async function load() {
    const [file] = ui.file.files;
    if (!file) return;
    try {
      const news = await Saving.load(file);
      page.tasks.forEach(judge);
      drawAfresh();
      say(`Loaded ${counted(news, "mark")} from ${file.name}. Your later work is kept.`);
    } catch (error) {
      say(`${file.name} ${error.message}. Nothing was loaded.`);
    }
    ui.file.value = "";
  }

  function changedElsewhere(isChanged) {
    const changed = page.tasks.find((one) => isChanged(one.question.name, one.label));
    if (changed === task) return drawAfresh();
    if (changed) judge(changed);
    View.progress();
    View.safety();
  }

  // Starting

  const onEnter = (act) => (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  };

  function connect() {
    const clicks = {
      previous: () => step(-1),
      next: () => step(1),
      nextUnmarked,
      nextDisputed: () => go(following(page.tasks, (one) => one.state === "disputed")),
      nextQuestion,
      zero: () => edit(Editing.zero),
      full: () => edit(Editing.full),
      withdraw,
      undo,
      save,
      load: () => ui.file.click(),
    };
    for (const [id, act] of Object.entries(clicks)) ui[id].onclick = act;
    ui.mark.onfocus = ui.comment.onfocus = () => Editing.checkpoint(task);
    ui.mark.oninput = markTyped;
    ui.mark.onblur = () => View.controls(task);
    ui.mark.onkeydown = onEnter(() => ui.mark.matches("[aria-invalid]") || Keys.rest());
    ui.comment.oninput = commentTyped;
    ui.search.onfocus = () => ui.bank.scrollIntoView({ block: "nearest" });
    ui.search.oninput = drawBank;
    ui.search.onkeydown = searchKey;
    ui.wanted.onkeydown = onEnter(() => goToLabel(ui.wanted.value.trim().toLowerCase()));
    ui.file.onchange = load;
    addEventListener("hashchange", () => goToLabel(addressed()));
    addEventListener("beforeunload", (event) => Drafts.atRisk() && event.preventDefault());
    Drafts.watch(changedElsewhere);
  }

  function start() {
    const [question, label] = Drafts.place() ?? [];
    const wanted = addressed(); // before `go` changes the address
    page.tasks.forEach(judge);
    View.picker(choose);
    if (narrow.matches) ui.ask.parentElement.open = ui.model.parentElement.open = false;
    connect();
    go(labelled(label, question) ?? page.tasks.find(isOpen) ?? page.tasks[0]);
    if (wanted && wanted !== task.label) goToLabel(wanted);
  }

  start();
})();
