// Changing a picture. A fragment that differs from an old one only in its numbers glides from it.
/* exported showPicture */

const NUMBER = /(-?\d+(?:\.\d+)?)/;
const PLACES = ["d", "x", "y", "transform"];
const MOST_GLIDED = 60000; // characters of changed fragments; more could not keep up with the screen

// What is left of a fragment without its coordinates and its figures: its colours, widths and words.
const likeness = (text) => text.replace(/ (?:d|x|y|transform)="[^"]*"|>[^<]+</g, (found) => found[0] === ">" ? found.replace(/[\d.,−]+/g, "") : "");

// The corners of each curve in a path, if they all run from left to right. A curve that leaves the
// picture and comes back is still one curve.
function curvesIn(route) {
  if (/[^-\d. ML]/.test(route)) return [];
  const curves = [];
  let reached = Infinity;
  for (const [, command, x, y] of route.matchAll(/([ML])(\S+?) ([^ML]+)/g)) {
    if (x < reached && command === "L") return [];
    if (x < reached) curves.push([]);
    curves[curves.length - 1].push([(reached = Number(x)), Number(y)]);
  }
  return curves.every((corners) => corners.length > 1) ? curves : [];
}

function heightsAt(corners, xs) {
  let i = 1;
  return xs.map((x) => {
    while (i < corners.length - 1 && corners[i][0] < x) i++;
    const [[x0, y0], [x1, y1]] = [corners[i - 1], corners[i]];
    return x <= x0 ? y0 : x >= x1 ? y1 : y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  });
}

// A function from a share of the way to the attribute's value, or null if there is no way between.
function between(from, to, isLine) {
  const [a, b] = [from.split(NUMBER), to.split(NUMBER)];
  if (a.length === b.length && a.every((piece, i) => i % 2 || piece === b[i])) {
    return (t) => b.map((piece, i) => (i % 2 ? (a[i] * (1 - t) + piece * t).toFixed(2) : piece)).join("");
  }
  // matplotlib drops the corners that it does not need, so two curves seldom have the same ones.
  const [before, after] = isLine ? [curvesIn(from), curvesIn(to)] : [[], []];
  if (!after.length || before.length !== after.length) return null;
  const ways = after.map((corners, n) => {
    const xs = [...new Set([...before[n], ...corners].map(([x]) => x))].sort((p, q) => p - q);
    const [old, now] = [heightsAt(before[n], xs), heightsAt(corners, xs)];
    return (t) => xs.map((x, i) => `${i ? "L" : "M"}${x} ${(old[i] * (1 - t) + now[i] * t).toFixed(2)}`).join("");
  });
  return (t) => ways.map((way) => way(t)).join("");
}

function glide(old, slot, { ms, ease }) {
  const [before, after] = [old, slot].map((each) => each.querySelectorAll("*"));
  const moves = [...after].flatMap((mark, i) => PLACES.flatMap((name) => {
    const [from, to] = [before[i]?.getAttribute(name), mark.getAttribute(name)];
    const way = from && to && from !== to && between(from, to, name === "d" && !mark.style.markerMid);
    return way ? [{ mark, name, to, way }] : [];
  }));
  const began = performance.now();
  (function frame() {
    const t = (performance.now() - began) / ms;
    for (const { mark, name, to, way } of moves) mark.setAttribute(name, t < 1 ? way(ease(t)) : to);
    if (t < 1 && moves.length) requestAnimationFrame(() => slot.isConnected && frame());
  })();
}

// Takes the first slot that was filed under a key.
function filed(slots, keyOf) {
  const files = new Map();
  for (const slot of slots) files.set(keyOf(slot.text), [...(files.get(keyOf(slot.text)) ?? []), slot]);
  return (text) => files.get(keyOf(text))?.shift();
}

// Each child of the SVG holds one fragment, and knows it as `text`. Returns whether any changed.
function showPicture(svg, texts, motion) {
  const kept = texts.map(filed(svg.children, (text) => text));
  const gone = [...svg.children].filter((slot) => !kept.includes(slot));
  const fresh = texts.filter((_, i) => !kept[i]);
  const moving = motion.ms > 0 && fresh.join("").length < MOST_GLIDED;
  const forerunner = moving && filed(gone, likeness);
  for (const slot of gone) slot.remove();
  texts.forEach((text, i) => {
    const slot = kept[i] ?? Object.assign(document.createElementNS(svg.namespaceURI, "g"), { text, innerHTML: text });
    if (svg.children[i] !== slot) svg.insertBefore(slot, svg.children[i] ?? null);
    if (kept[i] || !moving) return;
    const old = forerunner(text);
    if (old) glide(old, slot, motion);
    else if (motion.fades) slot.animate({ opacity: [0, 1] }, motion.ms);
  });
  return gone.length + fresh.length > 0;
}
