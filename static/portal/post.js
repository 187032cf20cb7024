/** Sending a form without leaving the page. */
import { toast } from "./messages.js";
import { gettext } from "./words.js";

/**
 * @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {(words: string) => void} tell
 * @returns {Promise<any>} The answer, or nothing if it was refused, which the player is told.
 */
export async function post(form, submitter = null, tell = toast) {
  try {
    const fields = /** @type {string[][]} */ ([...new FormData(form)]);
    if (submitter instanceof HTMLButtonElement && submitter.name)
      fields.push([submitter.name, submitter.value]);
    const response = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { Accept: "application/json" },
    });
    const answer = await response.json();
    if (response.ok) return answer;
    tell(answer.message);
  } catch {
    tell(gettext("That did not reach the server. Please try again."));
  }
  return undefined;
}
