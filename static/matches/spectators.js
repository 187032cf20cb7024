/** How many are watching. */
import { find, setText } from "../portal/dom.js";
import { ngettext } from "../portal/words.js";

/** @param {import("../portal/connection.js").Connection} connection */
export function countSpectators(connection) {
  connection.listen({ watchers: ({ count }) => show(count), open: () => show(0) });
}

/** @param {number} count */
function show(count) {
  find("#watchers").hidden = !count;
  setText(find("#watchers"), ngettext("%(count)s spectator", "%(count)s spectators", count));
}
