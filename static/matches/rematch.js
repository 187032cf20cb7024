/** How the offer of a rematch stands. */

import { find, setText } from "../portal/dom.js";
import { gettext } from "../portal/words.js";
import { displayName } from "./state.js";

/** @param {Match | undefined} before @param {Match} state */
export function showRematch(before, state) {
  const { you, seats, status } = state;
  if (status !== "over" || you === null) return;

  const offeredBy = state.rematch_offered_by;
  const rematch = find("#rematch", HTMLButtonElement);
  rematch.disabled = offeredBy === you;
  if (offeredBy === null) setText(rematch, gettext("Rematch"));
  else setText(rematch, offeredBy === you ? gettext("Rematch offered") : gettext("Accept rematch"));

  const other = { name: displayName(seats[1 - you]) };
  const hasLapsed =
    offeredBy === null && !state.rematch_url && (before?.rematch_offered_by ?? null) !== null;
  if (hasLapsed) setText(find("#offer"), gettext("The offer of a rematch has lapsed."));
  else if (offeredBy === you && !seats[1 - you]?.connected)
    setText(
      find("#offer"),
      gettext("%(name)s has left this page. The offer stands for two minutes.", other),
    );
  else if (offeredBy !== null)
    setText(
      find("#offer"),
      offeredBy === you ? "" : gettext("%(name)s offers you a rematch.", other),
    );
}
