/** What the player sends to the match, and when each still holds after a lost connection. */

import { gettext } from "../portal/words.js";
import { nameOf } from "./fleet.js";

/** @param {MatchState} state */
const isBefore = ({ status }) => status === "waiting" || status === "placing";

/** @type {Record<string, {holds(state: MatchState): boolean, isDone(state: MatchState): boolean}>} */
const BUTTONS = {
  start: { holds: (state) => state.can_start, isDone: (state) => state.started },
  claim: { holds: (state) => state.can_claim, isDone: (state) => state.status === "over" },
  free_seat: { holds: (state) => state.can_free_seat, isDone: (state) => !state.seats[1] },
  rematch: {
    holds: () => true,
    isDone: (state) => state.rematch_offered_by === state.you || state.rematch_url !== null,
  },
  withdraw: { holds: () => true, isDone: (state) => state.status === "over" },
  leave: { holds: isBefore, isDone: (state) => state.you === null || state.status === "over" },
};

export class Commands {
  #connection;
  #latest;

  /** @param {import("../portal/connection.js").Connection} connection @param {() => MatchState} latest */
  constructor(connection, latest) {
    this.#connection = connection;
    this.#latest = latest;
  }

  /** @param {Cell} cell @param {() => void} settled */
  fire(cell, settled) {
    const { version, you } = this.#latest();
    const isFiredAt = () =>
      this.#latest().seats[1 - (you ?? 0)]?.sea[cell.row][cell.column] !== ".";
    this.#connection.outbox.add(
      { type: "fire", cell: nameOf(cell), version },
      {
        isDone: isFiredAt,
        holds: () => this.#latest().turn === you,
        otherwise: gettext("Your shot at %(cell)s was not sent: your turn had ended.", {
          cell: nameOf(cell),
        }),
        settled,
      },
    );
  }

  /** @param {Ship[]} ships @param {(succeeded: boolean) => void} settled */
  place(ships, settled) {
    this.#connection.outbox.add(
      { type: "place", ships },
      {
        replaces: "place",
        isDone: () => !isBefore(this.#latest()) && this.#lies(ships),
        holds: () => isBefore(this.#latest()),
        otherwise: gettext("Your new fleet was not sent: the match had moved on."),
        settled,
      },
    );
  }

  /** @param {HTMLElement} button */
  press(button) {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    const { holds, isDone } = BUTTONS[button.id];
    const command =
      button.id === "leave" ? { type: "withdraw", started: false } : { type: button.id };
    this.#connection.outbox.add(command, {
      isDone: () => isDone(this.#latest()),
      holds: () => holds(this.#latest()),
      otherwise: gettext("“%(button)s” was not sent: the match had moved on.", {
        button: button.textContent?.trim() ?? "",
      }),
      settled: () => (button.ariaBusy = "false"),
    });
  }

  /** @param {Ship[]} ships */
  #lies(ships) {
    const { seats, you } = this.#latest();
    const spell = (/** @type {Ship[]} */ fleet) =>
      fleet.map((ship) => ship.at + ship.vertical).join();
    return spell(seats[you ?? 0]?.ships ?? []) === spell(ships);
  }
}
