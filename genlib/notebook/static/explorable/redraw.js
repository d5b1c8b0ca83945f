// Changing a picture or a caption. Making elements is slow, so markup that differs from what is there
// only in its coordinates and words is written into the same elements, and can then glide.
/* global glide */
/* exported showCaption, showPicture */

const PLACES = ["d", "x", "y", "transform"];
const VALUE = new RegExp(` (?:${PLACES.join("|")})="([^"]*)"|>([^<]+)`, "g");
const MOST_GLIDED = 60000; // characters of changed markup; more could not keep up with the screen

// Markup as its coordinates and words, and the form that is left: its elements, colours and widths.
function takeApart(text) {
  const values = [];
  const form = `>${text}`.replace(VALUE, (whole, place, words) => (values.push(place ?? words), whole[0] + "*"));
  return { text, values, form: text.includes("&") ? text : form }; // an entity needs the parser
}

// The attributes and texts that hold those values, in the same order.
function holders(slot) {
  const found = [];
  const walker = document.createTreeWalker(slot, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    found.push(...(node.attributes ? [...node.attributes].filter(({ name }) => PLACES.includes(name)) : [node]));
  }
  return found;
}

// A slot is an element that knows its markup as `text`.
const formOf = (slot) => (slot.form ??= takeApart(slot.text).form);

function rewrite(slot, { text, values }, motion) {
  const changes = (slot.holders ??= holders(slot)).map((holder, i) => [holder, values[i]]).filter(([holder, to]) => holder.nodeValue !== to);
  slot.text = text;
  glide(slot, changes, motion);
}

const rebuild = (slot, { text, form }) => Object.assign(slot, { text, form, holders: null, innerHTML: text });

function showCaption(slot, text) {
  if (text === slot.text) return;
  const parts = takeApart(text);
  if (parts.form === formOf(slot) && !text.includes("<mjx-")) rewrite(slot, parts, { ms: 0 });
  else rebuild(slot, parts);
}

// A function that hands out, in order, the slots that were filed under a key.
function filed(slots, keyOf) {
  const files = new Map();
  for (const slot of slots) files.set(keyOf(slot), [...(files.get(keyOf(slot)) ?? []), slot]);
  return (key) => files.get(key)?.shift();
}

// Each child of the SVG is the slot of one fragment. Returns whether any changed.
function showPicture(svg, texts, asked) {
  const old = [...svg.children];
  const slots = texts.map(filed(old, (slot) => slot.text));
  const fresh = [...texts.keys()].filter((i) => !slots[i]);
  const motion = fresh.reduce((size, i) => size + texts[i].length, 0) < MOST_GLIDED ? asked : { ms: 0 };
  const parts = texts.map((text, i) => !slots[i] && takeApart(text));
  const unused = () => old.filter((slot) => !slots.includes(slot));
  if (motion.ms) {
    // A mark that changes only its style stays put, rather than gliding from another of the new style.
    const restyled = filed(unused(), (slot) => takeApart(slot.text).values.join());
    for (const i of fresh) if ((slots[i] = restyled(parts[i].values.join()))) rebuild(slots[i], parts[i]);
  }
  const forerunner = filed(unused(), formOf);
  for (const i of fresh.filter((i) => !slots[i])) {
    if ((slots[i] = forerunner(parts[i].form))) {
      rewrite(slots[i], parts[i], motion);
    } else {
      slots[i] = rebuild(document.createElementNS(svg.namespaceURI, "g"), parts[i]);
      if (motion.fades) slots[i].animate({ opacity: [0, 1] }, motion.ms);
    }
  }
  for (const slot of old) if (!slots.includes(slot)) slot.remove();
  slots.forEach((slot, i) => svg.children[i] === slot || svg.insertBefore(slot, svg.children[i] ?? null));
  return fresh.length > 0 || old.length !== slots.length;
}
