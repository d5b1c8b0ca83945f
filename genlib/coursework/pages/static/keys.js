// The keyboard. A key works the control that names it in aria-keyshortcuts.
/* global ui */
/* exported Keys */

const Keys = (() => {
  const isField = (target) => target.matches("textarea, input[type=text]");

  /** The top row gives digits even on a layout, such as French, where they need Shift. */
  const nameOf = ({ code, key }) => /^Digit(\d)$/.exec(code)?.[1] ?? key.toLowerCase();

  function controlFor(name) {
    const names = (control) => control.getAttribute("aria-keyshortcuts").toLowerCase().split(" ");
    return [...document.querySelectorAll("[aria-keyshortcuts]")]
      .filter((control) => !control.closest("[hidden]"))
      .find((control) => names(control).includes(name));
  }

  /** Put the focus where single keys work, and where the arrows scroll the answer. */
  function rest() {
    ui.reading.focus({ preventScroll: true });
  }

  function work(control) {
    if (!isField(control)) return control.click();
    control.focus();
    if (control.matches("input")) control.select();
  }

  function pressed(event) {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    if (event.defaultPrevented || event.isComposing || altKey) return;
    const name = nameOf(event);
    if (ctrlKey || metaKey) return chord(event, { s: ui.save, enter: ui.nextUnmarked }[name]);
    if (key === "Escape") return rest();
    if (isField(target) || (key === "Enter" && target.matches("button, summary, a"))) return;
    if (key.startsWith("Arrow") && ui.answer.contains(target)) return;
    const control = controlFor(name);
    if (!control) return;
    event.preventDefault();
    if (!event.repeat || control.closest("footer")) work(control);
  }

  /** These work in a field too. */
  function chord(event, control) {
    if (!control) return;
    event.preventDefault();
    if (event.target.matches("[aria-invalid]")) return;
    rest();
    control.click();
  }

  addEventListener("keydown", pressed);
  // After a click with the mouse, Enter should move on rather than press the same button again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target.closest("button, summary")) rest();
  });
  return { rest, nameOf };
})();
