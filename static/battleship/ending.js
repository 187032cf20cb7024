/** The player's figures when a match is over. */

import { find, setText } from "../portal/dom.js";
import { signed } from "../portal/words.js";

/** @param {MatchState} state */
export function showEnding(state) {
  const { you, seats, status } = state;
  if (status !== "over" || you === null) return;

  const marks = [...(seats[1 - you]?.sea.join("") ?? "")].filter((mark) => mark !== ".");
  const hits = marks.filter((mark) => mark !== "o").length;
  const change = seats[you]?.points_change ?? null;
  find("#own-figures").hidden = !state.started;
  find("#points-figure").hidden = change === null || state.refunded;
  setText(find("#points-change"), signed(change ?? 0));
  setText(find("#shots-fired"), String(marks.length));
  setText(find("#accuracy"), marks.length ? `${Math.round((100 * hits) / marks.length)}%` : "–");
}
