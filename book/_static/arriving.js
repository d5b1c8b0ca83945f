// Opens whatever hides the thing that a link names: a fold, or a part that a question holds back.
(() => {
  // Says whether anything had to be opened.
  function uncover(target) {
    let opened = false;
    for (let node = target; node; node = node.parentElement) {
      if (node.matches(".held[hidden]")) node.dispatchEvent(new Event("release"));
      else if (node.matches("details:not([open])")) node.open = true;
      else continue;
      opened = true;
    }
    return opened;
  }

  function named(hash) {
    try {
      return document.getElementById(decodeURIComponent(hash.slice(1)));
    } catch {
      return null; // a malformed address names nothing
    }
  }

  // A heading with nothing under it but a fold stands for that fold.
  function follow(hash) {
    const target = named(hash);
    if (!target) return;
    const section = target.matches("section > span:empty") ? target.parentNode : target;
    const body = section.matches("section") ? section.querySelectorAll(":scope > :not(h1, h2, h3, h4, h5, h6, section, span:empty)") : [];
    if (body.length === 1 && body[0].matches(".deeper")) body[0].open = true;
    if (uncover(target)) target.scrollIntoView();
  }

  // After Back or a reload the folds stay as the reader left them, if that is known. A figure that
  // fills the screen can never stay hidden.
  const query = new URLSearchParams(location.search);
  const returning = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  if (!returning || window.readerRecord.problem() || query.has("full")) {
    for (const id of [...query.getAll("open"), ...query.getAll("show")]) uncover(document.getElementById(id));
    follow(location.hash);
  }
  addEventListener("hashchange", () => follow(location.hash));
  // A link to where the address already points changes no hash.
  addEventListener("click", ({ target }) => {
    if (target.closest?.("a")?.href === location.href) follow(location.hash);
  });
})();
