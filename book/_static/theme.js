// Runs before the first paint, so that a reader who chose dark never sees a flash of light.
(() => {
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;
  try {
    // Chromium may cut a page from a disk off from storage, if it asks before the browser has taken
    // the page in. Reading the cookies waits for that.
    if (location.protocol === "file:") void document.cookie;
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage is blocked, so a choice lasts for this page only.
  }

  // A server's fonts must be asked for as if from another origin, and a disk's must not be.
  for (const href of document.currentScript.dataset.fonts.split(" ")) {
    const crossOrigin = location.protocol === "file:" ? null : "";
    document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "font", crossOrigin, href }));
  }

  root.dataset.scripted = ""; // without this, held.css holds nothing back

  // Until site.js has seen the first screen painted, the sections below it are not laid out. Their
  // heights are then guesses, so this is not done when the browser has a place in the page to find.
  if (!location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    root.dataset.opening = "";
    addEventListener("click", () => delete root.dataset.opening, { capture: true, once: true });
  }

  function apply() {
    root.dataset.theme = chosen ?? (systemDark.matches ? "dark" : "light");
    document.querySelector("button.theme")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
  }

  apply();
  systemDark.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector("button.theme");
    button.hidden = false;
    button.addEventListener("click", () => {
      chosen = root.dataset.theme === "dark" ? "light" : "dark";
      apply();
      try {
        localStorage.setItem("theme", chosen);
      } catch {
        // As above.
      }
    });
    apply();
  });
})();
