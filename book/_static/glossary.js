// Shows a term's definition beside its link. book/_ext/glossary.py puts the definitions in the page.
// Each is a modal dialog, so the browser handles Escape and focus, and nothing beneath can be pressed.
(() => {
  const MARGIN = 8;
  const between = (low, value, high) => Math.max(low, Math.min(value, high));

  // Below the link if there is room, or else above it, and always within the window.
  function place(dialog, link) {
    const { left, top, bottom } = link.getBoundingClientRect();
    const right = document.documentElement.clientWidth - dialog.offsetWidth - MARGIN;
    const lowest = innerHeight - dialog.offsetHeight - MARGIN;
    const y = bottom + MARGIN <= lowest ? bottom + MARGIN : top - MARGIN - dialog.offsetHeight;
    dialog.style.left = `${between(MARGIN, left, right)}px`;
    dialog.style.top = `${between(MARGIN, y, lowest)}px`;
  }

  function show(dialog, link) {
    link.focus({ preventScroll: true }); // Safari does not, and focus returns to where it was
    dialog.showModal();
    const follow = () => place(dialog, link);
    const open = new AbortController();
    for (const type of ["scroll", "resize"]) addEventListener(type, follow, { signal: open.signal });
    dialog.addEventListener("close", () => open.abort(), { once: true });
    follow();
  }

  // The backdrop's events go to the dialog. A drag that selects its text may also end out there.
  function closeOnLeaving(dialog) {
    let pressedOutside = false;
    dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      pressedOutside = x < left || x > right || y < top || y > bottom;
    });
    dialog.addEventListener("click", ({ target }) => {
      if (target.closest("a") || (target === dialog && pressedOutside)) dialog.close();
    });
  }

  const links = [...document.querySelectorAll("main a:not(dialog a)")];
  for (const dialog of document.querySelectorAll("dialog.definition")) {
    const entry = dialog.querySelector(".entry").href;
    closeOnLeaving(dialog);
    for (const link of links.filter(({ href }) => href === entry)) {
      link.classList.add("term");
      link.setAttribute("aria-haspopup", "dialog");
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        show(dialog, link);
      });
    }
  }
})();
