// One problem or question on the Revise page, from when it is shown until the reader moves on.
/* global make, markPart, revealPart, forgetVerdicts */
/* exported card */
const card = (() => {
  const form = document.querySelector(".revise .card");
  const part = (name) => form.querySelector(`[data-part="${name}"]`);
  const marked = () => [...form.querySelectorAll(".asked[data-marks]")];
  const loaded = new Map();
  let firsts, settle, comesBack; // each part's first verdict, and what to call with the result

  function load(tag, attributes) {
    const address = attributes.src ?? attributes.href;
    if (!loaded.has(address)) {
      loaded.set(address, new Promise((done, failed) => {
        const onerror = () => (loaded.delete(address), failed());
        document.head.append(make(tag, { ...attributes, onload: ({ target }) => done(target.variants), onerror }));
      }));
    }
    return loaded.get(address);
  }

  // The first result stands, though the reader may go on trying.
  function conclude(right) {
    comesBack ??= settle(right);
    part("next").textContent = "Next";
    part("outcome").textContent = `It will be ${comesBack}.`;
  }

  function reveal() {
    const marks = (parts) => parts.reduce((sum, each) => sum + Number(each.dataset.marks), 0);
    const [earned, all] = [marks(marked().filter((each) => firsts.get(each) === "right")), marks(marked())];
    conclude(earned === all);
    for (const each of form.querySelectorAll(".asked")) revealPart(each);
    const besides = form.querySelector(".written") ? ", besides the written part" : "";
    if (all > 1) part("outcome").prepend(`${earned} of ${all} marks at the first try${besides}. `);
    const hadFocus = [part("check"), part("reveal")].includes(document.activeElement);
    part("check").hidden = part("reveal").hidden = true;
    if (hadFocus) part("next").focus({ preventScroll: true });
  }

  form.addEventListener("input", forgetVerdicts);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (part("check").hidden) return;
    const states = marked().map((each) => {
      const state = markPart(each);
      if (["right", "wrong"].includes(state) && !firsts.has(each)) firsts.set(each, state);
      return state;
    });
    if (states.includes("wrong")) conclude(false);
    const unfinished = marked().find((each) => each.dataset.state !== "right");
    if (unfinished) unfinished.querySelector(".reply").scrollIntoView({ block: "nearest" });
    // A written part's points stay hidden until the reader has written, or asks for them.
    else if (form.querySelector("textarea")?.value.trim() === "") conclude(true), part("outcome").prepend("Now the written part. ");
    else reveal();
  });
  part("reveal").addEventListener("click", reveal);

  return {
    // `onResult` is told whether the reader was right, and which variant they had.
    async show(item, turn, onResult) {
      const [variants] = await Promise.all([load("script", { src: item.script }), load("link", { rel: "stylesheet", href: item.styles })]);
      const variant = turn % variants.length;
      [firsts, comesBack, settle] = [new Map(), undefined, (right) => onResult(right, variant)];
      part("chapter").textContent = `${item.chapterTitle} · ${item.kind}`;
      part("title").textContent = item.title;
      part("body").innerHTML = variants[variant]; // the book's own, from its build
      Object.assign(part("section"), { href: item.section, textContent: item.heading });
      part("check").hidden = part("reveal").hidden = form.hidden = false;
      [part("next").textContent, part("outcome").textContent] = ["Skip", ""];
      for (const box of form.querySelectorAll(".table-box, .math")) {
        if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
        else box.removeAttribute("tabindex");
      }
      form.focus({ preventScroll: true });
      form.scrollIntoView();
    },
    hide: () => (form.hidden = true),
    isShown: () => !form.hidden,
    onNext: (listener) => part("next").addEventListener("click", listener),
  };
})();
