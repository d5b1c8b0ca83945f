// The boxes for a pen-and-paper exercise's numbers.
/* global markPart, forgetVerdicts */
for (const form of document.querySelectorAll("form.boxes")) {
  const parts = [...form.querySelectorAll(".asked")].map((part) => [part, part.querySelector("input")]);
  for (const [part, input] of parts) {
    const saved = window.readerRecord.get("numbers", input.id);
    if (saved) input.value = saved.text;
    if (saved?.checked) markPart(part);
  }
  const save = ({ id, value }, checked) => window.readerRecord.set("numbers", id, value ? { text: value, checked } : undefined);
  form.addEventListener("input", (event) => (forgetVerdicts(event), save(event.target, false)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    for (const [part, input] of parts) markPart(part), save(input, true);
  });
}
