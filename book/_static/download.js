// "Download the notebook". From a disk, browsers show a linked file and will not fetch one, but they
// do run scripts. So each notebook has a script beside it that holds its text.
(() => {
  const link = document.querySelector(".launch a[data-root]");
  const served = location.protocol.startsWith("http");
  if (served && link.dataset.site) return; // the file itself is right, and the browser saves it

  // The address goes into Markdown, JSON and a shell's command, so nothing special stays in it.
  function withAddress(text) {
    const root = new URL(link.dataset.root, location);
    const escape = (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
    const address = root.origin + root.pathname.replace(/[^\w.~/%-]/g, escape);
    const trust = root.protocol === "http:" ? `--trusted-host ${root.host} ` : "";
    return text
      .replace("-f https://site.invalid/", (option) => trust + option)
      .replaceAll("https://site.invalid/", address);
  }

  function save(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  link.addEventListener("click", (event) => {
    event.preventDefault();
    const script = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
    script.onload = () => {
      save(served ? withAddress(script.copies.served) : script.copies.plain);
      script.remove();
    };
    script.onerror = () => location.assign(link.href); // the browser then says what went wrong
    document.head.append(script);
  });
})();
