// Runs in the browser for pdf.py: binds the site's pages into one document.
/* exported bind, numberContents */

function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const linkTo = (id, ...children) => Object.assign(make("a", "", ...children), { href: `#${id}` });
const headingText = (heading) => heading.textContent.replace(/#$/, "");

// One page's text. Its ids get the page's prefix, and its links point within the one document.
function leaf(url, html, urls) {
  const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  const article = make("article", "", ...main.childNodes);
  const prefix = (article.id = `p${urls.indexOf(url)}`);
  for (const unwanted of article.querySelectorAll("script, .headerlink, .gallery .full, .all-deeper, .held-notice, .revise, noscript")) unwanted.remove();
  article.innerHTML = article.innerHTML.replace(/ id="|(?<=<use[^>]*) href="#|url\(#/g, `$&${prefix}-`);
  for (const input of article.querySelectorAll("input[name]")) input.name += prefix;
  for (const image of article.querySelectorAll("img")) image.src = new URL(image.getAttribute("src"), url);
  for (const link of article.querySelectorAll("a[href]")) {
    const target = new URL(link.getAttribute("href"), url);
    if (target.protocol !== "file:") continue;
    const page = urls.indexOf(target.href.split(/[?#]/)[0]);
    if (page < 0) link.removeAttribute("href");
    else link.href = `#p${page}${target.hash.replace("#", "-")}`;
  }
  return article;
}

// Paper cannot be clicked, so answers and solutions move to the back of the book.
function takeAnswers(article) {
  const answers = [...article.querySelectorAll(".question")].map((question, i) => {
    question.querySelector(".gl-title").append(` (${i + 1})`);
    const reason = question.querySelector(".gl-right").cloneNode(true);
    const option = question.querySelector(".gl-option:has(.gl-right) label > span").cloneNode(true);
    reason.querySelector("b").remove();
    return make("p", "", make("strong", "", `Question ${i + 1}. `), make("em", "", option), " — ", ...reason.childNodes);
  });
  for (const exercise of article.querySelectorAll(".exercise:has(> details)")) {
    const folds = [...exercise.querySelectorAll(":scope > details")];
    answers.push(make("h3", "", ...(exercise.querySelector("h2, h3, h4")?.cloneNode(true).childNodes ?? ["Exercise"])));
    for (const fold of folds) {
      const summary = fold.querySelector("summary");
      summary.replaceWith(folds.length > 1 || summary.textContent === "Hint" ? make("h4", "", summary.textContent) : "");
      answers.push(...fold.childNodes);
      fold.remove();
    }
  }
  for (const aside of article.querySelectorAll("details:not(.fold, .gl-check)")) aside.open = true;
  return answers.length ? [make("h2", "", headingText(article.querySelector("h1"))), ...answers] : [];
}

function contents(solutions) {
  const row = (id, number, title) => linkTo(id, make("b", "", number), make("span", "", title), make("i", "", "0"));
  const rows = [...document.querySelectorAll(".contents > ul > li")].flatMap((item, i) => {
    const [number, title] = [...item.querySelectorAll(":scope > a > span")].map((span) => span.textContent);
    return [...item.querySelectorAll(".part"), row(`p${i + 1}`, number, title)];
  });
  if (solutions) rows.push(make("p", "part"), row("solutions", "", "Answers and solutions"));
  return make("article", "pdf-contents", make("h1", "", "Contents"), ...rows);
}

function titlePage() {
  const meta = (name) => document.querySelector(`meta[name="${name}"]`).content;
  document.title = meta("application-name");
  return make(
    "article", "pdf-title", document.querySelector(".mark"),
    make("p", "title", document.title), make("p", "subtitle", meta("description")),
    make("small", "", "On the book's website the figures have controls. Here each is shown as it starts."),
    make("small", "", document.querySelector("footer > p").firstChild.textContent),
  );
}

// Each page links the rules that draw its own formulas.
function addStylesheets(sources) {
  const wanted = new Set(Object.entries(sources).flatMap(([url, html]) => {
    const head = new DOMParser().parseFromString(html.split("</head>")[0], "text/html");
    return [...head.querySelectorAll("link[rel=stylesheet]")].map((link) => new URL(link.getAttribute("href"), url).href);
  }));
  for (const sheet of document.styleSheets) wanted.delete(sheet.href);
  return Promise.all([...wanted].map((href) => new Promise((onload, onerror) => {
    document.head.prepend(Object.assign(make("link"), { rel: "stylesheet", href, onload, onerror }));
  })));
}

async function bind(sources) {
  const urls = Object.keys(sources);
  const leaves = urls.map((url) => leaf(url, sources[url], urls));
  const answers = leaves.flatMap(takeAnswers);
  if (answers.length) {
    leaves.push(make("article", "", make("h1", "", "Answers and solutions"), ...answers));
    leaves.at(-1).id = "solutions";
  }
  await addStylesheets(sources);
  document.querySelector("main").replaceChildren(titlePage(), contents(answers.length), ...leaves);
  document.body.offsetHeight; // laying the text out asks for its fonts
  await document.fonts.ready;
}

// `indices` gives the sheet on which each link's target fell, counting from 0.
function numberContents(indices) {
  for (const link of document.querySelectorAll(".pdf-contents a")) {
    link.querySelector("i").textContent = indices[link.hash.slice(1)] + 1;
  }
}
