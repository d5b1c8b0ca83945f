// The students' answers, loaded a few at a time. A page on a disk can load scripts, but not fetch.
/* global element */
/* exported Answers */

const Answers = (() => {
  const chunks = new Map();

  function request(path) {
    return new Promise((resolve) => {
      const script = element("script", { src: path });
      script.onload = script.onerror = () => {
        if (!script.answers) chunks.delete(path);
        resolve(script.answers);
        script.remove();
      };
      document.head.append(script);
    });
  }

  /** The task's answer, or nothing if its file is missing or damaged. */
  async function load({ chunk, label }) {
    if (!chunks.has(chunk)) chunks.set(chunk, request(chunk));
    return (await chunks.get(chunk))?.get(label);
  }

  /** Each chunk calls this with its labels and answers. */
  function receive(answers) {
    document.currentScript.answers = new Map(answers);
  }

  return { load, receive };
})();
