// Marking the parts that book/_practice/rendering.py writes.
/* global readNumber */
/* exported make, markPart, revealPart, forgetVerdicts */
const make = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

function tell(part, state, ...words) {
  part.dataset.state = state;
  part.querySelector(".verdict").replaceChildren(...words);
  for (const reason of part.querySelectorAll("[data-mistake], .reason")) reason.hidden = true;
  return state;
}

function askWhich(part, input, readings) {
  const buttons = readings.map(({ text }) => make("button", { type: "button", onclick() {
    input.value = text;
    input.focus();
    input.form.requestSubmit();
  } }, text));
  return tell(part, "unread", "Do you mean ", ...buttons.flatMap((button, i) => (i ? [" or ", button] : [button])), "?");
}

function markNumber(part) {
  const input = part.querySelector("input");
  if (!input.value.trim()) return tell(part, "blank", "Not answered yet.");
  const readings = readNumber(input.value, "share" in part.dataset, Math.abs(part.dataset.answer) >= 1000);
  if (!readings.length) return tell(part, "unread", "Type one number with no unit, such as 0.25, 1/4 or 25%.");
  if (readings.length > 1 || readings[0].guessed) return askWhich(part, input, readings);
  const near = (value) => Math.abs(readings[0].value - value) <= part.dataset.within;
  if (near(part.dataset.answer)) return tell(part, "right", "Right.");
  tell(part, "wrong", "Not yet.");
  for (const reason of part.querySelectorAll("[data-mistake]")) reason.hidden = !near(reason.dataset.mistake);
  return "wrong";
}

function markChoice(part) {
  const chosen = part.querySelector(":checked")?.closest(".option");
  if (!chosen) return tell(part, "blank", "Not answered yet.");
  const state = "right" in chosen.dataset ? tell(part, "right", "Right.") : tell(part, "wrong", "Not yet.");
  part.querySelector(".verdict").append(make("span", {}, " ", ...chosen.querySelector(".reason").cloneNode(true).childNodes));
  return state;
}

// Gives "right", "wrong", "blank" or, if what was typed is not one clear number, "unread".
const markPart = (part) => ("answer" in part.dataset ? markNumber(part) : markChoice(part));

function revealPart(part) {
  part.classList.add("revealed");
  for (const hidden of part.querySelectorAll(".working, .reason")) hidden.hidden = false;
}

// A verdict goes as soon as the answer that it judged is changed.
function forgetVerdicts({ target }) {
  const part = target.closest(".asked:not(.written, .revealed)");
  if (part) tell(part, "");
}
