/** On the page of an event's game: the way back and onwards, and in a race how the others stand. */

import { Connection } from "../portal/connection.js";
import { find, findAll, html } from "../portal/dom.js";
import { TILES, byProgress, nameIn } from "./wording.js";

/** Long enough to read how the game ended. */
const LINGER_MS = 4000;
const LEADERS = 4;

const code = find("[data-event]").dataset.event;
let onwards = "";
let wasPlayingHere = false;
let departure = 0;

/** @param {EventState} state */
function showRacers({ standings, you, phase }) {
  if (phase !== "play") return;
  const racers = byProgress(standings).map((row, place) => ({ row, place }));
  const shown = [
    ...racers.filter(({ row }) => row.id === you),
    ...racers.filter(({ row }) => row.id !== you).slice(0, LEADERS),
  ];
  const items = shown
    .filter(({ row }) => typeof row.home === "number")
    .map(({ row, place }) =>
      html(
        "li",
        { class: row.id === you ? "own" : "" },
        html("span", {}, `${place + 1}. ${nameIn(row)}`),
        html("span", { class: "count" }, `${row.home}/${TILES}`),
      ),
    );
  for (const list of findAll("#racers")) list.replaceChildren(...items);
}

Connection.follow(
  "event",
  {
    /** @param {EventState} state */
    event(state) {
      if (state.your_url === location.pathname) {
        wasPlayingHere = true;
        return showRacers(state);
      }
      onwards = state.your_url ?? (wasPlayingHere ? `/events/${code}/` : "");
      if (onwards)
        departure ||= setTimeout(() => location.replace(onwards || `/events/${code}/`), LINGER_MS);
    },
  },
  code,
);
