/** What has changed between two states, told by sound, by the tab's title and to screen readers. */
import { displayName } from "../matches/state.js";
import { announce, toast } from "../portal/messages.js";
import { burst, chime, fanfare, lament } from "../portal/sound.js";
import { flagTitle } from "../portal/title.js";
import { gettext } from "../portal/words.js";
import { cellOf } from "./fleet.js";
import { bannerOf, lastShotOf, timeoutOf, turnOf } from "./wording.js";

/**
 * @param {MatchState | undefined} before @param {MatchState} state
 * @param {(seat: number, cell: Cell, hit: boolean) => void} strike
 */
export function announceChanges(before, state, strike) {
  const { you, last_shot: shot } = state;
  const call = callOf(state);
  flagTitle("here", call);
  if (!before) return;

  const isNewShot = shot !== null && JSON.stringify(shot) !== JSON.stringify(before.last_shot);
  if (isNewShot) {
    const cell = cellOf(shot.cell);
    const sign = state.seats[1 - shot.by]?.sea[cell.row][cell.column];
    strike(1 - shot.by, cell, sign !== "o");
    if (sign === "o") burst(3500, 0.35, 0.15);
    else burst(sign === "#" ? 500 : 900, sign === "#" ? 1.2 : 0.5, 0.7);
    announce(lastShotOf(state));
  }
  if (state.status === "over" && before.status !== "over") {
    if (you !== null) (state.winner === you ? fanfare : lament)();
  } else if (call && call !== callOf(before) && (document.hidden || !isNewShot)) {
    chime([659, 880]);
  }
  if (state.status === "playing" && state.turn !== before.turn)
    announce(`${timeoutOf(state)} ${turnOf(state)}`.trim());
  if (before.seats[1] && !state.seats[1])
    toast(
      gettext("%(name)s has left, and the seat is free again.", {
        name: displayName(before.seats[1]),
      }),
    );
  const banner = bannerOf(state).join(" ");
  if (state.status !== "playing" && banner !== bannerOf(before).join(" ")) announce(banner);
}

/** Why the player is wanted at the table, if they are. @param {MatchState} state */
function callOf(state) {
  const { you, status } = state;
  if (you === null) return "";
  if (state.turn === you) return turnOf(state);
  if (state.can_start) return gettext("Ready to start");
  if (status === "placing" && !state.seats[you]?.placed) return gettext("Place your fleet");
  return state.rematch_offered_by === 1 - you ? gettext("Rematch?") : "";
}
