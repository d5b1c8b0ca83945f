// Comforts for the contents and the Run menu. Each is a <details>, which works without them.
(() => {
  const contents = document.querySelector(".contents");
  const contentsMenu = document.querySelector(".menu");

  // Centres this page's entry with its sections, or puts it at the top if they do not all fit.
  function showCurrentPage() {
    const link = contents.querySelector("[aria-current]");
    if (!link) return;
    const list = link.closest("ul");
    const frame = list.getBoundingClientRect();
    const top = link.getBoundingClientRect().top;
    const bottom = link.parentNode.getBoundingClientRect().bottom;
    if (top >= frame.top && bottom <= frame.bottom) return;
    list.scrollTop += top - frame.top - Math.max(8, (frame.height - (bottom - top)) / 2);
  }

  function closeOnLeaving(menu, panel) {
    addEventListener("focusin", ({ target }) => {
      if (!menu.contains(target) && !panel.contains(target)) menu.open = false;
    });
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !menu.open) return;
      menu.open = false;
      menu.querySelector("summary").focus({ preventScroll: true });
    });
  }

  showCurrentPage();
  contentsMenu.addEventListener("toggle", showCurrentPage);
  contents.addEventListener("click", ({ target }) => {
    if (target.closest("a")) contentsMenu.open = false;
  });
  closeOnLeaving(contentsMenu, contents);
  const launch = document.querySelector(".launch");
  if (launch) closeOnLeaving(launch, launch);
})();
