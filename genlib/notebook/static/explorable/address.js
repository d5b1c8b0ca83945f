// An explorable's link, and its full screen, which is an entry of its own in the browser's history.
/* global make */
/* exported Address */

class Address {
  constructor(figure) {
    this.figure = figure;
    const link = this.addButton("Link", async () => {
      history.replaceState(history.state, "", this.href());
      const copying = navigator.clipboard?.writeText(this.href()) ?? Promise.reject();
      link.textContent = await copying.then(() => "Copied", () => "In the address bar");
      setTimeout(() => (link.textContent = "Link"), 2000);
    });
    this.button = this.addButton("Full screen", () => (this.full ? this.close() : this.open()));
    addEventListener("popstate", () => {
      this.cover(this.asked?.has("full") ?? false);
      this.update();
    });
    addEventListener("keydown", (event) => this.full && this.key(event));
  }

  addButton(text, action) {
    const button = make("button", "", text);
    button.addEventListener("click", action);
    return this.figure.root.querySelector(".gl-head").appendChild(button);
  }

  // The address's query, if it is about this explorable.
  get asked() {
    const query = new URLSearchParams(location.search);
    return query.get("show") === this.figure.root.id ? query : null;
  }

  // The settings that the address names, if it names any.
  get settings() {
    const query = this.asked;
    return query && this.figure.states.controls.some(({ name }) => query.has(name)) ? Object.fromEntries(query) : null;
  }

  href(hash = `#${this.figure.root.id}`) {
    const query = new URLSearchParams({ show: this.figure.root.id });
    for (const [name, words] of Object.entries(this.figure.states.settings())) query.set(name, words);
    return new URL(`?${query}${this.full ? "&full" : ""}${hash}`, location.href).href;
  }

  // An address that names a state keeps up with it, or Back would bring an old one back.
  update() {
    if (this.asked) history.replaceState(history.state, "", this.href(location.hash));
  }

  open() {
    this.cover(true);
    history.pushState({ ...history.state, fullScreen: true }, "", this.href());
  }

  close() {
    this.cover(false);
    if (history.state?.fullScreen) history.back();
    else this.update();
  }

  // While one explorable fills the window, the rest of the page must not take the focus.
  cover(on) {
    if (on === Boolean(this.full)) return;
    const { root, arrangement } = this.figure;
    this.full = on;
    if (on) root.parentNode.style.minHeight = `${root.parentNode.offsetHeight}px`; // or the page beneath would move
    root.classList.toggle("gl-full", on);
    document.documentElement.classList.toggle("gl-covered", on);
    for (let node = root; node !== document.body; node = node.parentNode) {
      for (const other of node.parentNode.children) if (other !== node) other.inert = on;
    }
    this.button.textContent = on ? "Close" : "Full screen";
    arrangement.fit();
    if (!on) root.parentNode.style.minHeight = "";
    this.button.focus({ preventScroll: true });
  }

  // A clicker sends Page Down and Page Up, or the arrow keys.
  key(event) {
    const arrows = event.target.closest("input, .gl-knob") ? {} : { ArrowRight: 1, ArrowLeft: -1 };
    const by = { PageDown: 1, PageUp: -1, ...arrows }[event.key];
    if (event.key === "Escape") this.close();
    if (!by || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.figure.step(by);
  }
}
