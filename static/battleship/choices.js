/** The buttons around the grids: which of them a state offers, and what each sends. */
import { find, onClick, setText } from "../portal/dom.js";
import { ask } from "../portal/tell.js";
import { gettext } from "../portal/words.js";

const OFFER_COMPUTER_AFTER_MS = 15_000;

/** @param {(button: HTMLElement) => void} press */
export function wireChoices(press) {
  for (const id of ["#start", "#claim", "#rematch", "#free_seat", "#leave"])
    onClick(id, () => press(find(id)));
  onClick(
    "#withdraw",
    async () => (await ask("#confirm-withdraw")) === "yes" && press(find("#withdraw")),
  );
  setTimeout(() => (find("#computer-offer").hidden = false), OFFER_COMPUTER_AFTER_MS);
}

/** @param {MatchState} state */
export function showChoices(state) {
  const { status, you, series } = state;
  const isPlayer = you !== null;
  const isBefore = status === "waiting" || status === "placing";
  const offers = {
    dock: isPlayer && isBefore,
    invitation: status === "waiting",
    start: you === 0 && state.origin === "form",
    free_seat: state.can_free_seat,
    capped: state.capped,
    casual: state.casual,
    leave: isPlayer && isBefore,
    withdraw: isPlayer && status === "playing",
    claim: state.can_claim,
    rematch: isPlayer && status === "over" && state.ending !== "cancelled" && !state.rematch_url,
    "next-match": state.rematch_url !== null,
    replay: status === "over" && state.started,
    "to-lobby": status === "over",
    series: series[0] + series[1] > 0 && state.origin === "rematch",
  };
  for (const [id, offered] of Object.entries(offers)) find(`#${id}`).hidden = !offered;

  find("#start", HTMLButtonElement).disabled = !state.can_start;
  find("#next-match", HTMLAnchorElement).href = state.rematch_url ?? "/";
  setText(
    find("#series"),
    gettext("Series %(own)s–%(other)s", { own: series[you ?? 0], other: series[1 - (you ?? 0)] }),
  );
  const rematch = find("#rematch", HTMLButtonElement);
  const offeredBy = state.rematch_offered_by;
  rematch.disabled = offeredBy !== null && offeredBy === you;
  if (offeredBy === null) setText(rematch, gettext("Rematch"));
  else setText(rematch, offeredBy === you ? gettext("Rematch offered") : gettext("Accept rematch"));
}
