/** What was typed into a form outlasts a change of language. Passwords are never kept. */
import { findAll } from "./dom.js";

const KEY = "typed";
const FIELDS = 'main :is(input, textarea)[name]:not([type="password"], [type="hidden"])';

const fields = () => /** @type {HTMLInputElement[]} */ (findAll(FIELDS));

document.querySelector("#languages")?.addEventListener("submit", () => {
  const typed = fields().map(({ name, value, checked }) => ({ name, value, checked }));
  if (typed.length) sessionStorage.setItem(KEY, JSON.stringify(typed));
});

try {
  /** @type {{name: string, value: string, checked: boolean}[]} */
  const typed = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  sessionStorage.removeItem(KEY);
  fields().forEach(
    (field, at) => typed[at]?.name === field.name && Object.assign(field, typed[at]),
  );
} catch {
  // Storage is switched off, so the form starts empty.
}
