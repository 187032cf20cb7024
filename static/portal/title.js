/** The tab's title, which calls a player who is looking elsewhere. */

const TITLE = document.title;
const calls = { here: "", elsewhere: "" };

/** @param {"here" | "elsewhere"} where This page's own game comes first. @param {string} words */
export function flagTitle(where, words) {
  calls[where] = words;
  const call = calls.here || calls.elsewhere;
  document.title = call ? `● ${call} – ${TITLE}` : TITLE;
}
