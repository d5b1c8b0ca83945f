// The Revise page: which chapters are chosen, what comes next, and how each item stands.
/* global card, make, schedule */
const { book, all: allOfKind } = window.readerRecord;
const page = document.querySelector(".revise");
const part = (name) => page.querySelector(`[data-part="${name}"]`);
const between = page.querySelector(".between");
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const STANDINGS = { mastered: "Mastered", learning: "Learning", missed: "Missed", new: "Not tried" };

const chapters = [...page.querySelectorAll("[data-chapter]")].map((row) => {
  const { chapter: name, styles } = row.dataset;
  const items = [...row.querySelectorAll("[data-item]")].map((line) => ({
    ...line.dataset, line, styles,
    id: `${name}/${line.dataset.item}`,
    title: line.querySelector("button").textContent,
    kind: line.querySelector("small").textContent,
    section: line.querySelector("a").href,
    heading: line.querySelector("a").dataset.heading,
    chapterTitle: `Chapter ${row.querySelector("b").textContent}`,
  }));
  return { name, row, items, box: row.querySelector("input") };
});
const chosen = () => chapters.filter(({ box }) => box.checked).flatMap(({ items }) => items);

// A question that was answered wrongly in its chapter starts as one that is due.
function entryOf({ id, item, right }) {
  const missed = ({ page, id: asked, value }) => id.startsWith(`${page.split("/").pop()}/`) && asked === `${item}-1` && value.checked && value.chosen !== right;
  return book.get("revision", id) ?? (right && allOfKind("answers").some(missed) ? { level: 0, due: 0 } : undefined);
}

function showChapter({ row, items }, now) {
  const standings = items.map((item) => {
    const entry = entryOf(item);
    const standing = (item.line.dataset.standing = schedule.standing(entry));
    item.line.querySelector(".standing").textContent = STANDINGS[standing] + (entry ? `, ${schedule.when(entry.due, now)}` : "");
    return standing;
  });
  const many = (standing) => standings.filter((each) => each === standing).length;
  const dots = Object.keys(STANDINGS).flatMap((standing) => Array.from({ length: many(standing) }, () => make("i", { className: standing })));
  const others = ["learning", "missed"].filter(many).map((standing) => `, ${many(standing)} ${standing}`).join("");
  row.querySelector("summary").replaceChildren(make("span", { className: "dots" }, ...dots), `${many("mastered")} of ${items.length} mastered${others}`);
}

function show() {
  const now = Date.now();
  for (const chapter of chapters) showChapter(chapter, now);
  const entries = chosen().map(entryOf);
  const [fresh, due] = [entries.filter((entry) => !entry).length, entries.filter((entry) => entry?.due <= now).length];
  const numbers = chapters.filter(({ box }) => box.checked).map(({ row }) => row.querySelector("b").textContent);
  const where = numbers.length === chapters.length ? "the whole book" : `chapter${numbers.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(numbers)}`;
  let words = `In ${where}: ${count(due, "item")} due, and ${fresh} not yet tried.`;
  if (!entries.length) words = "Choose some chapters below.";
  else if (!fresh && !due) words = `Nothing is due. The next item is ${schedule.when(Math.min(...entries.map((entry) => entry.due)), now)}.`;
  if (part("standing").textContent !== words) part("standing").textContent = words;
  part("start").hidden = !entries.length;
  part("start").textContent = fresh || due ? "Start" : "Practise anyway";
  between.hidden = card.isShown();
}

let passed = new Set(); // shown since Start, and skipped or not due
let anyway = false;
let last;

async function ask(item) {
  last = item;
  passed.add(item);
  const turn = entryOf(item)?.variant ?? Math.floor(Math.random() * 1e6);
  try {
    await card.show(item, turn + 1, (right, variant) => {
      const now = Date.now();
      const entry = { ...schedule.after(entryOf(item), right, now), variant, time: now };
      book.set("revision", item.id, entry);
      if (!anyway) passed.delete(item);
      return schedule.when(entry.due, now);
    });
    show();
  } catch {
    rest();
    part("standing").textContent = `“${item.title}” could not be loaded. Check your connection, and try again.`;
  }
}

function rest() {
  card.hide();
  show();
  between.focus();
}

// Among equals it is chance that chooses, with a lean away from the chapter and kind just seen.
function next() {
  const now = Date.now();
  const open = chosen().filter((item) => !passed.has(item) && (anyway || schedule.isReady(entryOf(item), now)));
  const alike = (item) => (item.chapterTitle === last?.chapterTitle) + (!item.right === !last?.right);
  const ranked = open.map((item) => [schedule.urgency(entryOf(item), now) + (alike(item) + 2 * Math.random()) / 5, item]);
  if (ranked.length) ask(ranked.sort(([a], [b]) => a - b)[0][1]);
  else rest();
}

function choose(wanted) {
  for (const { name, box } of chapters) {
    box.checked = wanted(name, box);
    book.set("settings", `revise/${name}`, box.checked || undefined);
  }
  show();
}

for (const { name, box, items } of chapters) {
  box.checked = book.get("settings", `revise/${name}`) ?? false;
  box.addEventListener("change", () => choose((_, each) => each.checked));
  for (const item of items) item.line.querySelector("button").addEventListener("click", () => ask(item));
}
part("all").addEventListener("click", () => choose(() => true));
part("none").addEventListener("click", () => choose(() => false));
part("start").addEventListener("click", () => {
  [passed, anyway] = [new Set(), !chosen().some((item) => schedule.isReady(entryOf(item), Date.now()))];
  next();
});
card.onNext(next);
for (const type of ["record-changed", "storage", "pageshow", "focus"]) addEventListener(type, show);

// A link from a chapter chooses it for this visit, and leaves the reader's own choice as it was.
const linked = new URLSearchParams(location.search).getAll("chapter");
if (chapters.some(({ name }) => linked.includes(name))) for (const { name, box } of chapters) box.checked = linked.includes(name);
show();
