// Python, off the main thread. The first message says what to load, and each later one runs a cell.
const PACKAGES = "/packages";
const here = (name) => new URL(name, import.meta.url);
const address = ({ name, version }) => here(`${name}?v=${version}`).href;

// A site that is published again changes every file's date, so the browser's own cache would
// forget them all. This one goes by their contents. Not every browser offers it.
async function openStore(files) {
  const store = await self.caches?.open(`python:${here(".").pathname}`).catch(() => undefined);
  const wanted = files.map(address);
  for (const old of (await store?.keys()) ?? []) if (!wanted.includes(old.url)) await store.delete(old);
  return store;
}

async function download(file, store, arrived) {
  const kept = await store?.match(address(file));
  if (kept) return kept.arrayBuffer();
  arrived(0, file.size);
  const response = await fetch(address(file));
  if (!response.ok) throw new Error(`${file.name}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({ transform: (chunk, out) => (arrived(chunk.length, 0), out.enqueue(chunk)) });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (bytes.byteLength !== file.size) throw new Error(`${file.name} is not the file that this page expects`);
  await store?.put(address(file), new Response(bytes)).catch(() => undefined); // it may be full
  return bytes;
}

async function downloadAll(files) {
  const store = await openStore(files);
  const progress = { loaded: 0, total: 0 };
  const arrived = (loaded, total) => {
    progress.loaded += loaded;
    progress.total += total;
    postMessage({ progress });
  };
  return new Map(await Promise.all(files.map(async (file) => [file.name, await download(file, store, arrived)])));
}

// Python waits for this, so it cannot be a fetch. It gives what went wrong, or nothing.
function fetchData(python, files, name) {
  const path = `${PACKAGES}/genlib/datasets/files/${name}`;
  if (python.FS.analyzePath(path).exists) return "";
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address(files.find((file) => file.name === `data/${name}`)), false);
  try {
    request.send();
  } catch {
    // Its status is then 0.
  }
  if (request.status !== 200) return `The data set ${name} could not be fetched. Check your connection, and run again.`;
  python.FS.mkdirTree(path.slice(0, -name.length));
  python.FS.writeFile(path, new Uint8Array(request.response));
  return "";
}

async function start({ runtime, data, page }) {
  const files = await downloadAll(runtime);
  postMessage({ starting: true });
  const module = (name) => import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  // Pyodide asks for its other files itself, and is handed those that are already here.
  const realFetch = self.fetch;
  self.fetch = async (url) => new Response(files.get(String(url).split("/").pop()), { headers: { "Content-Type": "application/wasm" } });
  const python = await loadPyodide({ indexURL: here(".").href, createPyodideModule });
  self.fetch = realFetch;
  for (const [name, bytes] of files) {
    if (name.endsWith(".whl") || name === "book.zip") python.unpackArchive(bytes, "zip", { extractDir: PACKAGES });
  }
  python.pyimport("sys").path.append(PACKAGES);
  const { Session, adapt_to_browser: adapt } = python.pyimport("book._python.session");
  adapt((name) => fetchData(python, data, name));
  return Session(page);
}

let session;
addEventListener("message", async ({ data }) => {
  try {
    if (!session) session = await start(data);
    else return postMessage({ reply: JSON.parse(session.run(JSON.stringify(data), (output) => postMessage({ output }))) });
    postMessage({ reply: {} });
  } catch (error) {
    postMessage({ failure: String(error?.message ?? error) });
  }
});
