// Comforts for the reader. The pages can be read without any of them.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  // A box that scrolls must be reachable by keyboard; one that fits should not be a tab stop.
  function markScrollers() {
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

  addCopyButtons();
  followReading();
  addEventListener("load", async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    delete document.documentElement.dataset.opening;
    window.startExplorables();
    document.body.offsetHeight; // laying the rest out asks for its fonts
    await document.fonts.ready;
    markScrollers();
    new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(document.querySelector("main"));
    dispatchEvent(new Event("page-ready"));
    document.documentElement.dataset.ready = ""; // the PDF and the tests wait for this
  });
})();
