/** The server writes a moment as `2031-05-04 17:30 UTC`, since only the browser knows its zone. */
import { findAll } from "./dom.js";

/** @param {string} words */
export function inLocalTime(words) {
  return words.replace(/(\d{4}-\d\d-\d\d) (\d\d:\d\d) UTC/g, (written, day, time) => {
    const moment = new Date(`${day}T${time}Z`);
    const options = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    return isNaN(+moment) ? written : moment.toLocaleString(document.documentElement.lang, options);
  });
}

for (const element of findAll("[data-local-time]"))
  element.textContent = inLocalTime(element.textContent ?? "");
