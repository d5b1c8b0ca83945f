// Moving a mark smoothly from its old coordinates to its new ones.
/* exported glide */

const NUMBER = /(-?\d+(?:\.\d+)?)/;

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
    return (t) => b.map((piece, i) => (piece !== a[i] ? (a[i] * (1 - t) + piece * t).toFixed(2) : piece)).join("");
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

// Each change is an attribute or a text, with its new value. Words change at once, as does a shape
// that has no way between. A slot's later glide takes over from wherever an earlier one has got to.
function glide(slot, changes, { ms, ease }) {
  const moves = changes.flatMap(([holder, to]) => {
    const mark = holder.ownerElement;
    const way = ms > 0 && mark && between(holder.nodeValue, to, holder.name === "d" && !mark.style.markerMid);
    if (!way) holder.nodeValue = to;
    return way ? [{ holder, to, way }] : [];
  });
  const began = performance.now();
  cancelAnimationFrame(slot.frame);
  (function frame() {
    const t = (performance.now() - began) / ms;
    for (const { holder, to, way } of moves) holder.nodeValue = t < 1 ? way(ease(t)) : to;
    if (t < 1 && moves.length) slot.frame = requestAnimationFrame(frame);
  })();
}
