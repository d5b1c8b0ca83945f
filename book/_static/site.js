// Comforts for the reader. The pages can be read without any of them.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  // A box that scrolls must be reachable by keyboard; one that fits should not be a tab stop.
  function markScrollers() {
    const tooWide = all("main span.math:not(.wide)").filter((maths) => {
      const line = maths.parentElement.closest("p, li, dd, legend, label, figcaption, div");
      return maths.getBoundingClientRect().width > line.clientWidth && !maths.closest("table");
    });
    for (const maths of tooWide) maths.classList.add("wide");
    const boxes = all("main :is(pre, div.math, span.math.wide, .table-box)");
    const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth);
    boxes.forEach((box, i) => (scrolls[i] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
  }

  function addCopyButtons() {
    if (!navigator.clipboard) return;
    for (const block of all("main div.highlight:not(.output *)")) {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        className: "copy",
        textContent: "Copy",
      });
      button.addEventListener("click", async () => {
        await navigator.clipboard.writeText(block.querySelector("pre").textContent.trimEnd());
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy"), 1500);
      });
      block.append(button);
    }
  }

  function followReading() {
    const links = all(".on-this-page > ul > li > ul > li > a");
    const sections = links.map((link) => document.getElementById(link.hash.slice(1)));
    const update = () => {
      const current = sections.filter((s) => s.getBoundingClientRect().top < innerHeight / 3).length - 1;
      links.forEach((link, i) => link.classList.toggle("current", i === current));
    };
    addEventListener("scroll", update, { passive: true });
    update();
  }

  // MathML gives a label no name, so an option that is all maths is named by its TeX. This runs
  // before MathJax replaces the TeX.
  function nameMathsOptions() {
    for (const label of all("main label:has(input):has(.math)")) {
      if (/[\p{L}\p{N}]/u.test(label.textContent.replace(/\\\(.*?\\\)/gs, ""))) continue;
      label.control.setAttribute("aria-label", label.textContent.replace(/\\[()]/g, ""));
    }
  }

  nameMathsOptions();
  addCopyButtons();
  followReading();
  new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(document.querySelector("main"));
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    markScrollers();
    document.documentElement.dataset.ready = ""; // the PDF and the tests wait for this
  });
})();
