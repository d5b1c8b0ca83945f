// Reading a number as a student types it.
/* exported readNumber */

// Each way to group thousands. A group never begins with 0, so 0,250 has a decimal comma.
const grouped = (mark, point) => new RegExp(`^[1-9]\\d{0,2}(${mark}\\d{3})+(${point}\\d*)?$`);

// The values that some digits can stand for: none, one or, as with 1,250, two.
function decimals(text, large) {
  const values = new Set();
  if (/^(\d+[.,·]?\d*|[.,·]\d+)$/.test(text)) values.add(Number(text.replace(/[,·]/, ".")));
  if (grouped(",", "\\.").test(text)) values.add(Number(text.replaceAll(",", "")));
  if (grouped("[ ']", "[.,]").test(text)) values.add(Number(text.replace(/[ ']/g, "").replace(",", ".")));
  // The book writes a decimal point, so a lone point is one, unless the answer is in thousands.
  if ((large || !values.size) && grouped("\\.", ",").test(text)) values.add(Number(text.replaceAll(".", "").replace(",", ".")));
  return [...values];
}

function magnitudes(text, large) {
  const [, whole, top, bottom] = text.match(/^(\d+) (\d+) ?\/ ?(\d+)$/) ?? [];
  const mixed = Number(top) < Number(bottom) && !top.startsWith("0") ? [Number(whole) + top / bottom] : [];
  const [, above, below] = text.match(/^(.+?) ?\/ ?(.+)$/) ?? [];
  if (above) return [...mixed, ...decimals(above).flatMap((a) => decimals(below).map((b) => a / b))];
  const [, digits, power] = text.match(/^(.+?) ?(?:e|[x×*] ?10 ?(?:\^|\*\*))\(?([-+]?\d+)\)?$/) ?? [];
  return digits ? decimals(digits).map((value) => value * 10 ** power) : decimals(text, large);
}

// Gives each reading as { value, text }, where `text` has only that reading. A share is a rate or
// a probability, so 25 with no sign after it may be meant as 25%.
function readNumber(typed, share, large) {
  const tidy = typed
    .replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&").normalize("NFKC").toLowerCase()
    .replace(/[−–—]/g, "-").replace(/[⁄÷]/g, "/").replace(/’/g, "'").replace(/\s+/g, " ").trim()
    .replace(/^\p{L}[\p{L}\d_ ]*(?=[=≈])/u, "").replace(/(?:\.\.\.|\.)$/, ""); // as in "TP = 7." or "0.33…"
  const [, sign, body, perCent] = tidy.match(/^[=≈~]? ?[£$€]?([-+]?) ?[£$€]? ?(.*?) ?(%|per ?cent)?$/);
  const plain = (value) => String(Number(value.toPrecision(12))).replace(/\.\d{3}$/, (end) => (large ? `${end}0` : end));
  return magnitudes(body, large).filter(Number.isFinite).map((size) => (sign === "-" ? -size : size)).flatMap((value) => {
    const inPerCent = { value: value / 100, text: `${plain(value)}%` };
    if (perCent) return [inPerCent];
    return [share && Math.abs(value) > 1 && Math.abs(value) <= 100 ? { ...inPerCent, guessed: true } : { value, text: plain(value) }];
  });
}
