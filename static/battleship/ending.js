/** The player's figures when a match is over, and how a rematch stands. */

import { find, setText } from "../portal/dom.js";
import { gettext, signed } from "../portal/words.js";
import { displayName } from "./wording.js";

/** @param {MatchState | undefined} before @param {MatchState} state */
export function showEnding(before, state) {
  const { you, seats, status } = state;
  find("#ending").hidden = status !== "over";
  if (status !== "over" || you === null) return;

  const marks = [...(seats[1 - you]?.sea.join("") ?? "")].filter((mark) => mark !== ".");
  const hits = marks.filter((mark) => mark !== "o").length;
  const change = seats[you]?.points_change ?? null;
  find("#own-figures").hidden = !state.started;
  find("#points-figure").hidden = change === null || state.refunded;
  setText(find("#points-change"), signed(change ?? 0));
  setText(find("#shots-fired"), String(marks.length));
  setText(find("#accuracy"), marks.length ? `${Math.round((100 * hits) / marks.length)}%` : "–");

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
