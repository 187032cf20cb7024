/** Shots and fleets, and when each still holds after a lost connection. */

import { isBeforePlay } from "../matches/state.js";
import { gettext } from "../portal/words.js";
import { nameOf } from "./fleet.js";

/** @typedef {import("../portal/outbox.js").Outbox} Outbox */

/** @param {import("../matches/page.js").MatchPage<MatchState>} page @param {Cell} cell @param {() => void} settled */
export function sendShot(page, cell, settled) {
  const { you } = page.latest();
  page.move(
    { type: "fire", cell: nameOf(cell) },
    () => page.latest().seats[1 - (you ?? 0)]?.sea[cell.row][cell.column] !== ".",
    settled,
    gettext("Your shot at %(cell)s was not sent: your turn had ended.", { cell: nameOf(cell) }),
  );
}

/** @param {Outbox} outbox @param {() => MatchState} latest @param {Ship[]} ships @param {(succeeded: boolean) => void} settled */
export function sendFleet(outbox, latest, ships, settled) {
  const spell = (/** @type {Ship[]} */ fleet) =>
    fleet.map((ship) => ship.at + ship.vertical).join();
  const placed = () => latest().seats[latest().you ?? 0]?.ships ?? [];
  outbox.add(
    { type: "place", ships },
    {
      replaces: "place",
      isDone: () => !isBeforePlay(latest()) && spell(placed()) === spell(ships),
      holds: () => isBeforePlay(latest()),
      otherwise: gettext("Your new fleet was not sent: the match had moved on."),
      settled,
    },
  );
}
