// What the page was made with, and its elements.
/* exported page, ui, element, counted, figure, say */

const page = JSON.parse(document.getElementById("data").textContent);
for (const question of page.questions) {
  question.tasks.forEach((task, index) => Object.assign(task, { question, index }));
}
page.tasks = page.questions.flatMap((question) => question.tasks);

// Gathered before any answer is shown, so that nothing in an answer can stand in for one.
const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((e) => [e.id, e]));

/** A new element. Children that are strings stay text, and those that are false are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function figure(mark) {
  return mark === null ? "" : String(Number(mark.toFixed(4)));
}

/** Tell the marker something, on the screen and through a screen reader. */
function say(words) {
  ui.status.textContent = words;
}
