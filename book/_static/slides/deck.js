// Starts reveal.js, and gives each slide its explorable in the state that the clicks so far have set.
/* global Reveal, RevealNotes, saveFigure */
(async () => {
  const SMALLEST = 60; // per cent, to which a crowded slide's text may shrink
  const CLICKER = { PageDown: () => Reveal.next(), PageUp: () => Reveal.prev() };
  const root = document.documentElement;
  const spare = document.querySelector(".spare");
  const tool = (name) => document.querySelector(`[data-do=${name}]`);

  // Measured once, at 4 by 3. Any other screen, and the handout, has at least that much room.
  async function shrinkToFit() {
    root.classList.add("measuring");
    document.body.offsetHeight; // laying the text out asks for its fonts
    await document.fonts.ready;
    for (const slide of document.querySelectorAll(".slide")) {
      const boxes = [slide, ...slide.querySelectorAll(".content, .words")];
      const spills = () => boxes.some((box) => box.scrollWidth > box.clientWidth + 1) || slide.scrollHeight > slide.clientHeight + 1;
      for (let size = 95; size >= SMALLEST && spills(); size -= 5) slide.style.setProperty("--fit", size / 100);
    }
    root.classList.remove("measuring");
  }

  // A click moves only the controls that it names, so what the lecturer has moved by hand stays.
  function follow(slot) {
    const { explorable } = slot.lastChild;
    const clicks = [slot, ...slot.closest("section").querySelectorAll(".fragment[data-settings]")];
    const asked = (click) => JSON.parse(click.dataset.settings ?? "{}");
    const done = clicks.filter((click) => click === slot || click.matches(".visible"));
    const starts = explorable.states.controls.map(({ name, words, start }) => [name, words[start]]);
    const now = Object.assign(Object.fromEntries(starts), ...done.map(asked));
    const crossed = clicks.filter((click) => slot.done && slot.done.includes(click) !== done.includes(click));
    const names = slot.done ? crossed.flatMap((click) => Object.keys(asked(click))) : Object.keys(now);
    explorable.set(Object.fromEntries(names.map((name) => [name, now[name]])), !slot.done);
    const panel = done.map((click) => click.dataset.panel).filter(Boolean).pop();
    if (panel || !slot.done || crossed.some((click) => click.dataset.panel)) explorable.arrangement.turnTo(Number(panel ?? 0));
    slot.done = done;
  }

  function arrive() {
    for (const figure of document.querySelectorAll(".slot > .explorable")) {
      figure.explorable.controls.pause();
      figure.parentNode.classList.remove("live");
      spare.append(figure);
    }
    const section = Reveal.getCurrentSlide();
    const [slide, slot] = [".slide", "[data-figure]"].map((part) => section.querySelector(part));
    const figure = slot && spare.querySelector(`[id="${CSS.escape(slot.dataset.figure)}"]`);
    if (figure?.explorable && !Reveal.isOverview()) {
      slot.append(figure);
      slot.classList.add("live");
      slot.done = null;
      figure.explorable.arrangement.fit();
      follow(slot);
      figure.explorable.handles.measure();
    }
    if (slide.scrollHeight > slide.clientHeight + 1 || slide.scrollWidth > slide.clientWidth + 1) slide.tabIndex = 0; // on a phone
    tool("save").disabled = !section.querySelector(".gl-panels");
  }

  function listen() {
    const actions = {
      notes: () => Reveal.getPlugin("notes").open(),
      screen: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
      print: () => print(),
      save: () => saveFigure([...Reveal.getCurrentSlide().querySelectorAll(".gl-panels")].pop(), Reveal.getCurrentSlide().id),
      back: CLICKER.PageUp,
      next: CLICKER.PageDown,
    };
    for (const [name, action] of Object.entries(actions)) tool(name).addEventListener("click", action);
    root.classList.toggle("mirror", Reveal.isSpeakerNotes());
    tool("screen").hidden = !document.fullscreenEnabled;
    // Whatever has the focus, a clicker turns the slides. Some send arrows, so the mouse leaves no focus behind.
    addEventListener("keydown", (event) => {
      if (!(event.key in CLICKER) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      CLICKER[event.key]();
    }, true);
    for (const type of ["pointerup", "click"]) {
      addEventListener(type, (event) => (type === "pointerup" || event.detail) && setTimeout(() => document.activeElement.blur()));
    }
    for (const type of ["slidechanged", "overviewshown", "overviewhidden"]) Reveal.on(type, arrive);
    for (const type of ["fragmentshown", "fragmenthidden"]) {
      Reveal.on(type, () => Reveal.getCurrentSlide().querySelectorAll(".slot.live").forEach(follow));
    }
  }

  for (const figure of spare.children) figure.classList.add("gl-framed");
  await shrinkToFit();
  await Reveal.initialize({
    // The slides fill the window unscaled, since an explorable lays itself out in real pixels.
    disableLayout: true, width: "100%", height: "100%", margin: 0, center: false, scrollActivationWidth: null,
    controls: false, transition: "none", hash: true, fragmentInURL: true,
    keyboardCondition: ({ key, target }) => !(target?.closest?.(".explorable, .tools") && /^(Arrow| |Enter|Home|End)/.test(key)),
    defaultTiming: document.querySelector("[data-timing]") ? 60 : null, // seconds; the notes then say whether you are behind
    plugins: [RevealNotes],
  });
  listen();
  arrive();
  root.dataset.ready = "";
})();
