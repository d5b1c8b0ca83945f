// Lets go of what a "Predict first" question holds back. book/_ext/holding.py marks those parts.
(() => {
  const record = window.readerRecord;

  for (const part of document.querySelectorAll(".held")) {
    const notice = part.previousElementSibling;
    const question = [...document.querySelectorAll(`[data-question="${part.dataset.after}"]`)]
      .filter((each) => each.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING).pop();
    const show = () => ([part.hidden, notice.hidden] = [false, true]);
    const release = () => {
      show();
      record.set("released", part.id, true);
    };

    if (record.get("released", part.id)) show();
    question.addEventListener("toggle", ({ target }) => target.open && release(), { capture: true });
    part.addEventListener("beforematch", release); // from find-in-page, or from arriving.js
    notice.querySelector("button").addEventListener("click", () => {
      release();
      // The button has gone, so the keyboard carries on from the text that took its place.
      part.tabIndex = -1;
      part.focus({ preventScroll: true });
      part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
    });
  }
})();
