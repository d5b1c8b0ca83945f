// Saving a figure as a PNG file, in the state that it is in, and always in its light colours.
(() => {
  const SCALE = 5; // pixels to a point, so that one panel can fill a slide
  const GAP = 10;
  let styles;

  const loadStyles = () => (styles ??= new Promise((done, failed) => {
    const script = Object.assign(document.createElement("script"), { src: `${document.documentElement.dataset.root}_static/saved-styles.js` });
    script.onload = () => done(script.styles);
    script.onerror = () => failed((styles = undefined));
    document.head.append(script);
  }));

  // Every panel, even one that a small screen has put away, in rows of up to three.
  function asOnePicture(box, css) {
    const panels = [...box.children];
    const columns = Number(box.style.getPropertyValue("--columns")) || (panels.length > 3 ? Math.ceil(panels.length / 2) : panels.length);
    let [width, top, markup] = [0, GAP, ""];
    while (panels.length) {
      let [left, tallest] = [GAP, 0];
      for (const panel of panels.splice(0, columns)) {
        const size = panel.viewBox.baseVal;
        const copy = panel.cloneNode(true);
        for (const [name, value] of Object.entries({ x: left, y: top, width: size.width, height: size.height, class: "", style: "" })) copy.setAttribute(name, value);
        markup += new XMLSerializer().serializeToString(copy);
        [left, tallest] = [left + size.width + GAP, Math.max(tallest, size.height)];
      }
      [width, top] = [Math.max(width, left), top + tallest + GAP];
    }
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${top}" width="${width * SCALE}" height="${top * SCALE}">`
      + `<style><![CDATA[${css} .gl-panels > svg { flex: none; max-width: none }]]></style>`
      + `<rect width="100%" height="100%" fill="#fff"/><g class="gl-panels">${markup}</g></svg>`;
  }

  window.saveFigure = async (box, name) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(asOnePicture(box, await loadStyles()))}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${name}.png` }).click();
  };

  function addButton(figure, name) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "save", textContent: "Save" });
    button.title = "Save this picture as a PNG file";
    button.addEventListener("click", async () => {
      button.textContent = await window.saveFigure(figure.querySelector(".gl-panels"), name).then(() => "Save", () => "Save failed: try again");
    });
    const title = figure.querySelector(".gl-head .gl-title");
    if (title) title.after(button);
    else figure.append(button);
  }

  addEventListener("page-ready", () => {
    const page = document.documentElement.dataset.page.split("/").pop();
    document.querySelectorAll("main .explorable").forEach((figure) => addButton(figure, figure.id.replace("explore-", "")));
    document.querySelectorAll("main .gl-figure").forEach((figure, i) => addButton(figure, `${page}-${i + 1}`));
  });
})();
