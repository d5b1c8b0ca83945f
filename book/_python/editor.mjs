// The page's editor. `npm run editor` bundles it, and python.js loads it when it is first needed.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' classes, so that code keeps its colours when the editor takes it over.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
  { tag: tags.comment, class: "c" },
]);

// A tablet's keyboard curls quotation marks, and Python reads only straight ones.
const straightQuotes = EditorView.inputHandler.of((view, from, to, text) => {
  const insert = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  if (insert === text) return false;
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.type" });
  return true;
});

export function make(parent, doc, { label, describedBy, changed, run }) {
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      straightQuotes,
      keymap.of([{ key: "Shift-Enter", run: () => (run(), true) }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ],
  });
  return {
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    focus(at) {
      if (at !== undefined) view.dispatch({ selection: { anchor: Math.min(at, view.state.doc.length) } });
      view.focus();
    },
  };
}
