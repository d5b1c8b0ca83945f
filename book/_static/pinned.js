// Sets a pinned figure's state as the reader reaches each beat of the text. See book/_ext/pinned.py.
addEventListener("page-ready", () => {
  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

  for (const block of document.querySelectorAll(".pinned")) {
    const figure = block.querySelector(".explorable").explorable;
    if (!figure) continue; // its states did not arrive
    const sticky = figure.root.closest(".cell_output");
    const beats = [...block.querySelectorAll(".beat")];
    const settings = beats.map((beat) => JSON.parse(beat.dataset.settings));
    const beside = () => getComputedStyle(block).display === "grid";
    let current;

    // Where the reader's eye is taken to be.
    function line() {
      const top = beside() ? 0 : Math.min(innerHeight, Math.max(0, sticky.getBoundingClientRect().bottom));
      return top + 0.45 * (innerHeight - top);
    }

    function reach(beat, setting) {
      if (beat === current) return;
      current = beat;
      beats.forEach((each, i) => each.classList.toggle("current", i === beat));
      if (setting && beat >= 0) figure.set(settings[beat]);
    }

    function follow(setting) {
      if (!block.offsetHeight || figure.address.full) return;
      const eye = line();
      reach(beats.filter((beat) => beat.getBoundingClientRect().top < eye).length - 1, setting);
    }

    // Above the text, the title and the controls scroll away, and the picture and its caption stay.
    new ResizeObserver(() => {
      const shed = figure.root.querySelector(".gl-controls").getBoundingClientRect().bottom - sticky.getBoundingClientRect().top;
      if (!figure.address.full) block.style.setProperty("--shed", `${shed}px`);
    }).observe(sticky);

    // Beside the text, Back and Next bring the step's own words along.
    figure.root.addEventListener("click", ({ target }) => {
      if (!target.matches("[data-by]") || !beside() || figure.address.full) return;
      const now = figure.states.settings();
      const steps = figure.states.controls.filter(({ kind }) => kind === "stepper");
      const beat = settings.findIndex((each) => steps.every(({ name }) => each[name] === now[name]));
      if (beat < 0) return;
      reach(beat, false);
      figure.set(settings[beat]);
      scrollBy(0, beats[beat].getBoundingClientRect().top - line() + 30);
    });

    // A state that a link leads to, or that the reader has come back to, stands until they scroll.
    requestAnimationFrame(() => {
      if (location.hash !== `#${figure.root.id}`) follow(!returning && !figure.address.settings);
      addEventListener("scroll", () => follow(true), { passive: true });
    });
  }
});
