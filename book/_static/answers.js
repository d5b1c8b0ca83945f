// Remembers each question's answer, and lets Enter check one. A question works without this.
(() => {
  const record = window.readerRecord;
  const asked = new Map();

  for (const question of document.querySelectorAll(".question")) {
    const prompt = question.dataset.question;
    asked.set(prompt, (asked.get(prompt) ?? 0) + 1);
    const id = `${prompt}-${asked.get(prompt)}`;
    const saved = record.get("answers", id);
    const checks = question.querySelectorAll(".gl-check");

    for (const check of checks) {
      const chosen = check.parentNode.dataset.option;
      const radio = check.parentNode.querySelector("input");
      const choose = () => {
        radio.checked = true;
        for (const other of checks) if (other !== check) other.open = false;
        record.set("answers", id, { chosen, checked: check.open });
      };
      if (saved?.chosen === chosen) [radio.checked, check.open] = [true, saved.checked];
      radio.addEventListener("change", choose);
      radio.addEventListener("keydown", ({ key }) => {
        if (key === "Enter") check.open = true;
      });
      check.addEventListener("toggle", () => (check.open || radio.checked) && choose());
    }
  }
})();
