// The Run menu's downloads. From a disk, browsers open a linked file rather than save it, and will
// not fetch one, but they do run scripts. So each file has a script beside it with its contents.
(() => {
  const [notebook, wheel] = document.querySelectorAll(".launch a[download]");
  if (!notebook) return;

  function saveFromScript(link, contents) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const script = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
      script.onload = () => {
        const file = new Blob([contents(script.copies)], { type: "application/octet-stream" });
        const href = URL.createObjectURL(file);
        const download = decodeURIComponent(link.pathname.split("/").pop());
        Object.assign(document.createElement("a"), { href, download }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        script.remove();
      };
      script.onerror = () => location.assign(link.href); // the browser then says what went wrong
      document.head.append(script);
    });
  }

  // The address goes into Markdown, JSON and a shell's command, so nothing special stays in it.
  function withAddress(text) {
    const root = new URL(notebook.dataset.root, location);
    const escape = (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
    const address = root.origin + root.pathname.replace(/[^\w.~/%-]/g, escape);
    const trust = root.protocol === "http:" ? `--trusted-host ${root.host} ` : "";
    return text
      .replace("-f https://site.invalid/", (option) => trust + option)
      .replaceAll("https://site.invalid/", address);
  }

  if (location.protocol === "file:") {
    saveFromScript(notebook, (copies) => copies.plain);
    saveFromScript(wheel, (copies) => Uint8Array.from(atob(copies.base64), (c) => c.charCodeAt(0)));
  } else if (!notebook.dataset.site) {
    saveFromScript(notebook, (copies) => withAddress(copies.served));
  }
})();
