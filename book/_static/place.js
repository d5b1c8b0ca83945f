// Keeps the reader's place: in the history for Back and reload, and in the record for another day.
// A place is a section and a share of the way through it, so it outlasts edits and a new screen.
(() => {
  const record = window.readerRecord;
  const root = document.documentElement;
  const main = document.querySelector("main");
  const sections = [...main.querySelectorAll("section[id]")];
  const offer = document.querySelector(".continue");
  const PAUSE = 200; // milliseconds of rest before a place is noted
  if (!sections.length) return;

  const top = (element) => element.getBoundingClientRect().top;
  const eyeLevel = () => root.clientHeight / 3;
  const underWay = () => scrollY > root.clientHeight / 2;
  const indexOf = (place) => sections.findIndex(({ id }) => id === place?.section);
  const height = (i) => (sections[i + 1] ? top(sections[i + 1]) : main.getBoundingClientRect().bottom) - top(sections[i]);

  function here() {
    const i = Math.max(0, sections.filter((section) => top(section) <= eyeLevel()).length - 1);
    const heading = sections[i].querySelector("h1, h2, h3, h4, h5, h6").textContent.replace(/#$/, "");
    return { section: sections[i].id, heading: i ? heading : "", through: (eyeLevel() - top(sections[i])) / (height(i) || 1) };
  }

  function goTo(place) {
    const i = indexOf(place);
    scrollBy(0, top(sections[i]) + place.through * height(i) - eyeLevel());
  }

  // Fonts and figures may yet change size, so the place is found again unless the reader has moved.
  function restore(place) {
    goTo(place);
    let moved = false;
    const again = () => moved || goTo(place);
    addEventListener("page-ready", again);
    addEventListener("load", () => requestAnimationFrame(again)); // the browser has just put its own offset back
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => (moved = true), { once: true, passive: true });
    }
  }

  function rewriteHistory(state, url) {
    try {
      history.replaceState(state, "", url);
    } catch {
      // Safari limits how often. The browser's own idea of the place will do until next time.
    }
  }

  function note() {
    removeEventListener("beforeunload", note);
    if (root.classList.contains("gl-covered")) return;
    const place = here();
    if (JSON.stringify(place) !== JSON.stringify(history.state?.place)) rewriteHistory({ ...history.state, place });
    // A glance at the top of a chapter does not lose the place further down.
    if ("chapter" in main.dataset && underWay()) record.set("place", "last", { ...place, time: Date.now() });
  }

  function keepNoting() {
    let timer;
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(note, PAUSE);
      // The history is fixed by "pagehide". This listener is brief, or Firefox would not cache the page.
      addEventListener("beforeunload", note);
    };
    for (const type of ["scroll", "click", "keyup"]) addEventListener(type, soon, { passive: true });
    addEventListener("click", ({ target }) => target.closest?.("a") && note(), { capture: true });
    addEventListener("pagehide", note);
    document.addEventListener("visibilitychange", () => document.hidden && note());
  }

  function showOffer(href, lead, words) {
    offer.querySelector("small").textContent = lead;
    offer.querySelector("span").textContent = words;
    Object.assign(offer, { href, hidden: false });
  }

  // Only a chapter in the contents is offered, whatever else a record may name.
  function offerLatestChapter() {
    offer.hidden = true;
    const links = [...document.querySelectorAll(".contents a[data-chapter]")];
    for (const { page, value } of record.all("place").sort((a, b) => b.value.time - a.value.time)) {
      const link = links.find(({ dataset }) => dataset.chapter === page);
      if (!link) continue;
      const [number, title] = [...link.children].map((span) => span.textContent);
      const href = Object.assign(new URL(link.href), { search: "continue", hash: value.section }).href;
      return showOffer(href, `Continue chapter ${number}: ${title}`, value.heading || title);
    }
  }

  function offerThisChapter(place) {
    const section = sections[indexOf(place)];
    showOffer(`#${place.section}`, "Continue where you left off", place.heading || "The introduction");
    offer.addEventListener("click", (event) => {
      event.preventDefault();
      section.tabIndex = -1;
      section.focus({ preventScroll: true });
      section.addEventListener("blur", () => section.removeAttribute("tabindex"), { once: true });
      restore(place);
    });
    addEventListener("scroll", () => (offer.hidden ||= underWay()), { passive: true });
  }

  const left = record.get("place", "last");
  const returning = indexOf(history.state?.place) >= 0;
  if (returning) restore(history.state.place);
  if (location.search === "?continue") {
    rewriteHistory(history.state, location.pathname);
    if (indexOf(left) >= 0) restore(left);
  } else if (document.body.classList.contains("front")) {
    addEventListener("pageshow", ({ persisted }) => persisted && offerLatestChapter());
    offerLatestChapter();
  } else if (indexOf(left) >= 0 && !location.hash && !(returning && underWay())) {
    offerThisChapter(left);
  }
  addEventListener("page-ready", keepNoting, { once: true });
})();
