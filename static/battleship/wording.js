/** A match's state in words. */
import { displayName } from "../matches/state.js";
import { gettext, ngettext } from "../portal/words.js";
import { SHIP_NAMES, cellOf, cellsOf } from "./fleet.js";

/** @type {Record<string, string>} */
export const RESULTS = { o: gettext("Water"), x: gettext("Hit"), "#": gettext("Sunk") };

/** @param {{sea: string[], ships: Ship[]}} target @param {string} cell */
export function resultAt({ sea, ships }, cell) {
  const { row, column } = cellOf(cell);
  const sunk = ships.find((ship) => ship.sunk && cellsOf(ship).includes(cell));
  return sunk ? `${RESULTS["#"]} (${SHIP_NAMES[sunk.ship]})` : RESULTS[sea[row][column]];
}

/** @param {MatchState} state */
export function lastShotOf({ last_shot: shot, seats, you }) {
  const target = shot && seats[1 - shot.by];
  if (!shot || !target) return "";
  const details = {
    name: displayName(seats[shot.by]),
    cell: shot.cell,
    result: resultAt(target, shot.cell),
  };
  if (shot.by === you) return gettext("You fired at %(cell)s: %(result)s", details);
  return gettext("%(name)s fired at %(cell)s: %(result)s", details);
}

/** @param {MatchState} state */
export function turnOf({ status, turn, you, seats }) {
  if (turn === null) return status === "over" ? gettext("Match over") : gettext("a turn");
  if (turn === you) return gettext("It's your turn!");
  return you === null
    ? gettext("%(name)s is aiming", { name: displayName(seats[turn]) })
    : gettext("Opponent's turn");
}

/** The headline and the line beneath it. @param {MatchState} state @returns {[string, string]} */
export function bannerOf(state) {
  const { status, you, seats } = state;
  if (status === "over") return resultFor(state);
  if (status === "playing") {
    const title = gettext("%(one)s against %(other)s", {
      one: displayName(seats[you ?? 0]),
      other: displayName(seats[1 - (you ?? 0)]),
    });
    if (state.can_claim)
      return [title, gettext("Your opponent has left. You can claim the win, or wait.")];
    return [
      title,
      timeoutOf(state) ||
        lastTurnOf(state) ||
        lastShotOf(state) ||
        gettext("Both fleets are at sea. The first shot is yet to come."),
    ];
  }
  const title =
    you !== null && !seats[you]?.placed
      ? gettext("Place your fleet")
      : gettext("Before the first shot");
  return [title, awaitedIn(state)];
}

/** One who comes back to a slow match did not see the shots fall. @param {MatchState} state */
function lastTurnOf({ last_turn: cells = [], last_shot: shot, seats, you }) {
  const target = shot && seats[1 - shot.by];
  if (!shot || !target || cells.length < 2 || shot.by === you) return "";
  const hits = cells.filter((cell) => resultAt(target, cell) !== RESULTS.o).length;
  return ngettext(
    "%(name)s fired at %(cells)s: %(count)s hit",
    "%(name)s fired at %(cells)s: %(count)s hits",
    hits,
    { name: displayName(seats[shot.by]), cells: cells.join(", ") },
  );
}

/** @param {MatchState} state */
export function timeoutOf({ timed_out: idler, you, seats }) {
  if (idler === null) return "";
  if (idler === you) return gettext("Your time ran out, so the turn passed.");
  return gettext("The time of %(name)s ran out.", { name: displayName(seats[idler]) });
}

/** An ending as it is told to one viewer. @param {MatchState} state @returns {[string, string]} */
function resultFor(state) {
  const [headline, reason] = endingOf(state);
  const { you, winner } = state;
  if (you === null || winner === null) return [headline, reason];
  const isUnpaid =
    !state.casual && state.ending !== "time" && state.seats[you]?.points_change === null;
  const why = isUnpaid
    ? gettext("No points move until both players have fired.")
    : whyCasual(state);
  const detail = [headline, reason, why].filter(Boolean).join(" ");
  return [winner === you ? gettext("Victory") : gettext("Defeat"), detail];
}

/** Only where a player might have expected points. @param {MatchState} state */
export function whyCasual({ capped, seats, board, origin, private: isPrivate }) {
  if (capped)
    return gettext("You two have played ten rated matches within a day, so this one is casual.");
  const hasGuest =
    seats.some((seat) => seat?.guest) &&
    seats.some((seat) => seat && !seat.guest && !seat.computer);
  if (seats.some((seat) => seat?.bot) && seats.some((seat) => seat && !seat.bot && !seat.computer))
    return gettext("Between a person and a bot no points move.");
  const wouldBeRated = board === "standard" && !["computer", "event"].includes(origin) && isPrivate;
  return hasGuest && wouldBeRated
    ? gettext("With a guest in it, this match is casual: no points move.")
    : "";
}

/** @param {MatchState} state */
function awaitedIn({ you, seats, origin, casual, can_start: canStart }) {
  if (!seats[1] && origin === "pairing")
    return casual
      ? gettext("Looking for an opponent for a casual match…")
      : gettext("Looking for an opponent with an account, for points…");
  if (!seats[1]) return gettext("Waiting for an opponent to join.");
  const slow = seats.find((seat, number) => number !== you && !seat?.placed);
  if (slow && you !== null && !seats[you]?.placed && slow.connected)
    return gettext("%(name)s is placing a fleet too.", { name: displayName(slow) });
  if (slow)
    return gettext("Waiting for %(name)s to place their fleet.", { name: displayName(slow) });
  if (you !== null && !seats[you]?.placed)
    return gettext("Your opponent is ready, and waiting for your fleet.");
  const absent = seats.find((seat, number) => number !== you && !seat?.connected);
  if (absent && origin !== "form")
    return gettext("The match starts when %(name)s comes back.", { name: displayName(absent) });
  if (canStart) return gettext("Both fleets are placed. Start when you are ready.");
  return gettext("Waiting for %(name)s to start the match.", { name: displayName(seats[0]) });
}

/**
 * @param {{winner: number | null, ending: string | null, cause: string | null, seats: (Identity | null)[], started?: boolean, you?: number | null}} match
 * @returns {[string, string]}
 */
export function endingOf({ winner, ending, cause, seats, started = true, you }) {
  if (ending === "cancelled" && cause === "choice" && started)
    return [gettext("Match set aside"), gettext("It made way for a match against a person.")];
  if (ending === "abandoned")
    return [gettext("Match abandoned"), gettext("Nobody fired for 15 minutes.")];
  if (ending === "time" && winner === null)
    return [
      gettext("No winner"),
      gettext("The match was stopped, with as many hits on each side."),
    ];
  if (winner === null) {
    /** @type {Record<string, string>} */
    const causes = {
      moderator: gettext("A moderator stopped it."),
      away: gettext("A player was away for too long."),
      unplaced: gettext("A fleet was not placed in time."),
      unjoined: gettext("Nobody joined it within a week."),
    };
    return [
      gettext("Match cancelled"),
      causes[cause ?? ""] ?? gettext("A player left before the start."),
    ];
  }
  const loser = { name: displayName(seats[1 - winner]) };
  /** @type {Record<string, string>} */
  const reasons = {
    sunk:
      you === 1 - winner
        ? gettext("Your whole fleet is sunk.")
        : gettext("The whole fleet of %(name)s is sunk.", loser),
    left: gettext("%(name)s left the match.", loser),
    idle: gettext("%(name)s let three turns run out.", loser),
    timeout: gettext("The time of %(name)s ran out.", loser),
    choice: gettext("%(name)s withdrew.", loser),
    away: gettext("%(name)s was not there to place a fleet.", loser),
    time: gettext("The match was stopped, and more hits won."),
    banned: gettext("%(name)s was banned.", loser),
    deleted: gettext("The other player deleted their account."),
  };
  return [
    gettext("%(name)s wins!", { name: displayName(seats[winner]) }),
    reasons[cause ?? ending ?? ""],
  ];
}
