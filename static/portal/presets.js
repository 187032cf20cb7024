/** A preset, `data-sets="board=skirmish&mode=classic"`, fills its form, and is ticked while it holds. */

for (const preset of document.querySelectorAll("input[data-sets]")) {
  if (!(preset instanceof HTMLInputElement) || !preset.form) continue;
  const { form } = preset;
  const values = [...new URLSearchParams(preset.dataset.sets)];
  const field = (/** @type {string} */ name) =>
    /** @type {RadioNodeList} */ (form.elements.namedItem(name));
  const tick = () =>
    (preset.checked = values.every(([name, value]) => field(name).value === value));

  preset.addEventListener("change", () => {
    for (const [name, value] of values) field(name).value = value;
  });
  form.addEventListener("change", tick);
  tick();
}
