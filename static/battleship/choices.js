/** The buttons around the grids: which of them a state offers, and what each sends. */

import { find, findAll, onClick, setText } from "../portal/dom.js";
import { setDrawer } from "../portal/stage.js";
import { ask } from "../portal/messages.js";
import { gettext, ngettext } from "../portal/words.js";
import { isSlow, whyCasual } from "./wording.js";

/** @param {(button: HTMLElement) => void} press */
export function wireChoices(press) {
  for (const id of ["#start", "#claim", "#rematch", "#free_seat", "#leave"])
    onClick(id, () => press(find(id)));
  onClick(
    "#withdraw",
    async () => (await ask("#confirm-withdraw")) === "yes" && press(find("#withdraw")),
  );
  onClick("#invite", () => ask("#invitation"));
  onClick("[data-phrase]", () => setDrawer(false));
}

/** @param {MatchState | undefined} before @param {MatchState} state */
export function showChoices(before, state) {
  const { status, you, series, origin } = state;
  const isPlayer = you !== null;
  const isBefore = status === "waiting" || status === "placing";
  const hasGuest = state.seats.some((seat) => seat?.guest);
  const other = isPlayer ? state.seats[1 - you] : null;
  // A rematch needs both at the table, and a challenge does not.
  const offersChallenge =
    status === "over" &&
    Boolean(other && !other.connected && !other.deleted) &&
    state.rematch_offered_by === null &&
    !state.rematch_url &&
    origin !== "event";
  const offers = {
    dock: isPlayer && isBefore,
    invite: status === "waiting" && origin !== "pairing",
    meanwhile: status === "waiting",
    start: you === 0 && origin === "form" && !isSlow(state),
    free_seat: state.can_free_seat,
    "why-casual": whyCasual(state) !== "",
    casual: state.casual,
    leave: isPlayer && isBefore && origin !== "event",
    withdraw: isPlayer && (status === "playing" || (isBefore && origin === "event")),
    claim: state.can_claim,
    "shots-left": state.mode === "salvo" && status === "playing",
    "phrases-only": hasGuest && origin !== "event",
    rematch:
      isPlayer &&
      status === "over" &&
      state.ending !== "cancelled" &&
      !other?.deleted &&
      !state.rematch_url &&
      !(offersChallenge && isSlow(state)) &&
      origin !== "event",
    "challenge-again": offersChallenge,
    "next-match": state.rematch_url !== null,
    replay: status === "over" && state.started,
    series: series[0] + series[1] > 0 && origin === "rematch",
  };
  for (const [id, offered] of Object.entries(offers))
    findAll(`#${id}`).forEach((part) => (part.hidden = !offered));

  for (const form of findAll("#chat-form")) form.classList.toggle("withheld", hasGuest);
  find("#start", HTMLButtonElement).disabled = !state.can_start;
  find("#next-match", HTMLAnchorElement).href = state.rematch_url ?? "/";
  const again = find("#challenge-again", HTMLAnchorElement);
  again.pathname = `/players/${encodeURIComponent(other?.account ?? other?.name ?? "")}/challenge/`;
  setText(find("#why-casual"), whyCasual(state));
  setText(
    find("#shots-left"),
    ngettext("%(count)s shot left", "%(count)s shots left", state.shots_left ?? 0),
  );
  setText(
    find("#series"),
    gettext("Series %(own)s–%(other)s", { own: series[you ?? 0], other: series[1 - (you ?? 0)] }),
  );

  // No question outlives what it was about.
  if (before && before.status !== status) {
    for (const dialog of findAll("#invitation, #confirm-withdraw"))
      if (dialog instanceof HTMLDialogElement) dialog.close();
    if (status !== "placing") setDrawer(false);
    if (status === "playing") find("#toasts").replaceChildren();
  }
  const isByLink = origin === "friend" || (isSlow(state) && state.private);
  if (!before && offers.invite && isByLink && !state.seats[0]?.placed) ask("#invitation");
}
