// Lets go of what a "Predict first" question holds back. book/_ext/holding.py marks those parts.
(() => {
  const record = window.readerRecord;

  for (const part of document.querySelectorAll(".held")) {
    const notice = part.previousElementSibling;
    const question = [...document.querySelectorAll(`[data-question="${part.dataset.after}"]`)]
      .filter((each) => each.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING).pop();
    const withdrawNotice = () => {
      notice.hidden = true;
      record.set("released", part.id, true);
    };
    const release = () => {
      part.hidden = false;
      withdrawNotice();
    };

    if (record.get("released", part.id)) release();
    question.addEventListener("toggle", ({ target }) => target.open && release(), { capture: true });
    part.addEventListener("release", release); // from arriving.js
    // Find-in-page shows the part itself. If a script did so first, it would open no fold round it.
    part.addEventListener("beforematch", (event) => event.target === part && withdrawNotice());
    notice.querySelector("button").addEventListener("click", () => {
      release();
      // The button has gone, so the keyboard carries on from the text that took its place.
      part.tabIndex = -1;
      part.focus({ preventScroll: true });
      part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
    });
  }
})();
