// Works the site's explorables. Every state was drawn when the site was built, so moving a control
// only swaps the SVG fragments that differ.
"use strict";
(() => {
  function showPanel(svg, fragments, pool) {
    const slots = svg.children;
    while (slots.length > fragments.length) svg.lastChild.remove();
    fragments.forEach((fragment, i) => {
      const slot = slots[i] ?? svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
      if (slot.fragment !== fragment) slot.innerHTML = pool[fragment];
      slot.fragment = fragment;
    });
  }

  function showControl(box, words, position) {
    for (const readout of box.querySelectorAll("b, small")) readout.textContent = words[position];
    for (const input of box.querySelectorAll("input")) {
      if (input.type === "range") {
        input.value = position;
        input.setAttribute("aria-valuetext", words[position]);
      } else {
        input.checked = position === (input.type === "radio" ? Number(input.value) : 1);
      }
    }
    box.querySelector("[aria-pressed]")?.setAttribute("aria-pressed", position === 1);
    for (const button of box.querySelectorAll("[data-by]")) {
      button.setAttribute("aria-disabled", !(position + Number(button.dataset.by) in words));
    }
  }

  function listen(box, words, current, move) {
    box.addEventListener("input", ({ target }) => {
      move(Number(target.type === "checkbox" ? target.checked : target.value));
    });
    for (const button of box.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        const by = button.dataset.by;
        const next = by ? current() + Number(by) : (current() + 1) % words.length;
        if (next in words) move(next);
      });
    }
  }

  function addButton(root, text, action) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    button.addEventListener("click", action);
    return root.querySelector(".gl-head").appendChild(button);
  }

  // While one explorable fills the window, the rest of the page must not take the focus.
  function coverPage(root, covered) {
    root.classList.toggle("gl-full", covered);
    document.documentElement.classList.toggle("gl-covered", covered);
    for (let node = root; node !== document.body; node = node.parentNode) {
      for (const other of node.parentNode.children) if (other !== node) other.inert = covered;
    }
  }

  function start(root) {
    const { controls, states, pool } = JSON.parse(root.querySelector("script").textContent);
    const boxes = root.querySelectorAll(".gl-control");
    const panels = root.querySelectorAll(".gl-panels > svg");
    const asked = new URLSearchParams(location.search);
    const linked = asked.get("show") === root.id;
    const positions = controls.map(({ name, words, start }) => {
      const position = linked ? words.indexOf(asked.get(name)) : -1;
      return position < 0 ? start : position;
    });
    let full = false;

    function show(state) {
      const index = state.reduce((sum, position, i) => sum * controls[i].words.length + position, 0);
      const [caption, ...pictures] = states[index];
      pictures.forEach((fragments, i) => showPanel(panels[i], fragments, pool));
      root.querySelector(".gl-caption").innerHTML = pool[caption];
      state.forEach((position, i) => showControl(boxes[i], controls[i].words, position));
    }

    function address() {
      const query = new URLSearchParams({ show: root.id });
      controls.forEach(({ name, words }, i) => query.set(name, words[positions[i]]));
      return new URL(`?${query}${full ? "&full" : ""}#${root.id}`, location.href).href;
    }

    function setFull(on) {
      full = on;
      coverPage(root, on);
      fullButton.textContent = on ? "Close" : "Full screen";
      history.replaceState(null, "", address());
      fullButton.focus();
    }

    const linkButton = addButton(root, "Link", async () => {
      history.replaceState(null, "", address());
      const copying = navigator.clipboard?.writeText(address()) ?? Promise.reject();
      linkButton.textContent = await copying.then(() => "Copied", () => "In the address bar");
      setTimeout(() => (linkButton.textContent = "Link"), 2000);
    });
    const fullButton = addButton(root, "Full screen", () => setFull(!full));
    addEventListener("keydown", ({ key }) => full && key === "Escape" && setFull(false));
    boxes.forEach((box, i) => listen(box, controls[i].words, () => positions[i], position => {
      positions[i] = position;
      show(positions);
    }));

    root.querySelector(".gl-controls").disabled = false;
    show(positions);
    if (linked && asked.has("full")) setFull(true);
  }

  addEventListener("DOMContentLoaded", () => document.querySelectorAll(".explorable").forEach(start));
})();
