// Runs at build time, for mathjax.py. It comes before MathJax's own files, which read this setting.
globalThis.MathJax = {
  loader: { require() {} }, // every file is handed over, so there is nothing to fetch
  startup: { typeset: false, ready() {} },
};

function inputJax({ components, input }) {
  components.loader.Loader.load = (name) => {
    throw new input.tex.TexError.default("NoExtension", "There is no extension %1", name);
  };
  // Without "noundefined", a mistyped command is an error.
  const packages = input.tex.AllPackages.AllPackages.filter((name) => name !== "noundefined");
  return new input.tex_ts.TeX({ packages: [...packages, "require"] });
}

function outputJax({ output }) {
  const font = new output.chtml.fonts.tex_ts.TeXFont({ fontURL: "fonts" });
  return new output.chtml_ts.CHTML({ font, matchFontHeight: false, scale: 1.04 });
}

function mistake(dom, box, items) {
  const [error] = items.flatMap(({ root }) => root.findNodes("merror"));
  if (error) return error.attributes.get("data-mjx-error");
  const links = dom.elementsByClass(box, "MathJax_ref");
  if (links.some((link) => dom.textContent(link).includes("???"))) return "No equation with a \\tag has the label";
  const skipped = dom.childNodes(box).filter((node) => dom.kind(node) === "#text");
  return skipped.some((node) => dom.value(node).includes("\\")) ? "A brace or a delimiter is not closed" : "";
}

// One page's texts, each holding TeX between delimiters. Macros and labels last for that page.
globalThis.typeset = (texts) => {
  const parts = globalThis.MathJax._;
  const { mathjax } = parts.mathjax;
  const dom = parts.adaptors.liteAdaptor.liteAdaptor();
  const handler = parts.a11y["assistive-mml"].AssistiveMmlHandler(parts.handlers.html_ts.RegisterHTMLHandler(dom));
  const page = mathjax.document("", { InputJax: inputJax(parts), OutputJax: outputJax(parts) });
  mathjax.handlers.unregister(handler);

  const boxes = texts.map((text) => dom.append(dom.body(page.document), dom.node("div", {}, [dom.text(text)])));
  page.render();
  const formulas = boxes.map((box) => {
    const items = page.getMathItemsWithin(box);
    const inline = items.filter(({ display }) => !display);
    return {
      html: dom.innerHTML(box),
      width: inline.reduce((sum, item) => sum + page.outputJax.getBBox(item, page).w, 0),
      error: mistake(dom, box, items),
    };
  });
  return { formulas, css: dom.textContent(page.outputJax.chtmlStyles) };
};
