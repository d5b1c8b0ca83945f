// The worker that holds Python. It starts when first asked for, and the only way to stop it is to end it.
/* global PYTHON_FILES */
/* exported python, siteAddress */
const siteAddress = (path) => new URL(document.documentElement.dataset.root + path, location.href).href;

const python = (() => {
  const addressOf = ({ name, version }) => siteAddress(`${PYTHON_FILES.folder}/${name}?v=${version}`);
  let worker, editor;
  let jobs = []; // the first is under way

  function unavailable() {
    if (!PYTHON_FILES) return "This copy of the book was built without Python for the page. To run the code in Jupyter, use the Run menu at the top of the page.";
    if (location.protocol === "file:") return "A browser will not run Python for a page that is opened from a disk. In the book's folder run `python run.py serve`, or in the site's folder `python -m http.server`, and open the address that it prints. Your code is kept here, but copy it across.";
    return "";
  }

  function end(outcome) {
    worker?.terminate();
    worker = undefined;
    const ended = jobs;
    jobs = [];
    for (const job of ended) job.done(outcome);
  }

  function fail(cause) {
    const loading = !worker.ready;
    end({ error: loading ? `Python could not be loaded. Check your connection, reload the page and try again. (${cause})` : `Python broke down, perhaps for want of memory. It will start again when you next run. (${cause})` });
  }

  function next() {
    if (!jobs.length) return;
    jobs[0].hear({ running: true });
    worker.postMessage(jobs[0].request());
  }

  async function start() {
    const started = (worker = new Worker(addressOf(PYTHON_FILES.worker), { type: "module" }));
    started.onerror = ({ message }) => worker === started && fail(message ?? "its worker did not start");
    started.onmessage = ({ data }) => {
      if (worker !== started) return;
      if (data.failure) return fail(data.failure);
      if (!data.reply) return (started.ready ? jobs.slice(0, 1) : jobs).forEach((job) => job.hear(data));
      if (started.ready) jobs.shift().done(data.reply);
      started.ready = true;
      next();
    };
    try {
      const response = await fetch(siteAddress(`${document.documentElement.dataset.page}.cells.json`), { cache: "no-cache" });
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
      started.postMessage({ ...PYTHON_FILES, page: await response.text() });
    } catch (error) {
      if (worker === started) fail(error.message);
    }
  }

  return {
    unavailable,
    // `request` is called when its turn comes, and `hear` with each message until the reply.
    run: (request, hear) => new Promise((done) => {
      jobs.push({ request, hear, done });
      hear(worker?.ready ? { waiting: true } : { starting: true });
      if (!worker) start();
      else if (worker.ready && jobs.length === 1) next();
    }),
    stop: () => end({ stopped: true }),
    editor: () => (editor ??= new Promise((loaded, failed) => {
      const onerror = () => ((editor = undefined), failed());
      document.head.append(Object.assign(document.createElement("script"), { src: addressOf(PYTHON_FILES.editor), onload: () => loaded(window.codeEditor), onerror }));
    })),
  };
})();
