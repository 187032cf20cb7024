// The match socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {"carrier" | "battleship" | "cruiser" | "submarine" | "destroyer"} ShipKind
 * @typedef {{ship: ShipKind, at: string, vertical: boolean, sunk?: boolean}} Ship
 * @typedef {{row: number, column: number}} Cell
 *
 * @typedef {object} Identity
 * @property {string} name
 * @property {number | null} points
 * @property {"easy" | "normal" | "hard"} [computer]
 * @property {boolean} [deleted]
 * @property {boolean} [guest]
 * @property {boolean} [bot]
 * @property {boolean} [alias]
 * @property {string} [account]
 * @property {boolean} [provisional]
 * @property {number | null} [points_change]
 *
 * @typedef {Identity & {placed: boolean, connected: boolean, sea: string[], ships: Ship[]}} Seat
 *
 * @typedef {object} MatchState
 * @property {number} version
 * @property {"waiting" | "placing" | "playing" | "over"} status
 * @property {"form" | "pairing" | "rematch" | "computer" | "friend" | "event" | "challenge"} origin
 * @property {"classic" | "alternative" | "salvo"} mode
 * @property {"standard" | "skirmish"} board
 * @property {number | null} shots_left
 * @property {number | null} timed_out
 * @property {number} turn_seconds
 * @property {boolean} casual
 * @property {boolean} private
 * @property {boolean} capped
 * @property {boolean} started
 * @property {number | null} you
 * @property {number | null} turn
 * @property {number | null} remaining_ms
 * @property {number | null} host_placing_ms
 * @property {number | null} placing_ms
 * @property {boolean} can_start
 * @property {boolean} can_claim
 * @property {boolean} can_free_seat
 * @property {{by: number, cell: string} | null} last_shot
 * @property {string[]} [last_turn]
 * @property {number | null} winner
 * @property {string | null} ending
 * @property {string | null} cause
 * @property {boolean} refunded
 * @property {number[]} series
 * @property {number | null} rematch_offered_by
 * @property {string | null} rematch_url
 * @property {(Seat | null)[]} seats
 */
