/** What has changed between two states, told by sound, by the tab's title and to screen readers. */
import { announce, toast } from "../portal/messages.js";
import { chime, fanfare, lament } from "../portal/sound.js";
import { flagTitle } from "../portal/title.js";
import { gettext } from "../portal/words.js";
import { displayName } from "./state.js";
import { timeoutOf } from "./wording.js";

/** @template {Match} State @param {State | undefined} before @param {State} state @param {Words<State>} words */
export function announceChanges(before, state, words) {
  const { you } = state;
  const call = callOf(state, words);
  flagTitle("here", call);
  if (!before) return;

  const move = words.lastMove(state);
  const isNewMove = move !== "" && move !== words.lastMove(before);
  if (isNewMove) announce(move);
  if (state.status === "over" && before.status !== "over") {
    if (you !== null) (state.winner === you ? fanfare : lament)();
  } else if (call && call !== callOf(before, words) && (document.hidden || !isNewMove)) {
    chime([659, 880]);
  }
  if (state.status === "playing" && state.turn !== before.turn)
    announce(`${timeoutOf(state)} ${words.turn(state)}`.trim());
  if (before.seats[1] && !state.seats[1])
    toast(
      gettext("%(name)s has left, and the seat is free again.", {
        name: displayName(before.seats[1]),
      }),
    );
  const banner = words.banner(state).join(" ");
  if (state.status !== "playing" && banner !== words.banner(before).join(" ")) announce(banner);
}

/** Why the player is wanted at the table, if they are. @template {Match} State @param {State} state @param {Words<State>} words */
function callOf(state, words) {
  const { you, status } = state;
  if (you === null) return "";
  if (state.turn === you) return words.turn(state);
  if (state.can_start) return gettext("Ready to start");
  if (status === "placing" && !state.seats[you]?.placed) return words.banner(state)[0];
  return state.rematch_offered_by === 1 - you ? gettext("Rematch?") : "";
}
