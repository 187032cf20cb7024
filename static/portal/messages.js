/** Ways of telling the player something without moving the layout. */
import { find, html, setText } from "./dom.js";

/** @param {string} words */
export function toast(words) {
  const toasts = find("#toasts");
  if (toasts.lastElementChild?.textContent === words) return;
  const note = html("p", {}, words);
  toasts.replaceChildren(...[...toasts.children].slice(-1), note);
  setTimeout(() => note.remove(), 2500 + 50 * words.length);
}

/** For screen readers alone. @param {string} words */
export function announce(words) {
  const announcer = find("#announcer");
  announcer.append(html("p", {}, words));
  if (announcer.children.length > 5) announcer.firstElementChild?.remove();
}

/** Open a dialog, and resolve to the value of the button that closes it. @param {string} selector */
export function ask(selector) {
  const dialog = find(selector, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return /** @type {Promise<string>} */ (
    new Promise((resolve) => {
      dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
    })
  );
}

/** @param {string} consequence @param {string} label The words on the button that does it. */
export async function isSure(consequence, label) {
  setText(find("#confirm-words"), consequence);
  setText(find("#confirm-deed"), label);
  return (await ask("#confirm")) === "yes";
}
