// What a match's state holds in any game. This file holds types alone, and no page loads it.

/**
 * @typedef {Omit<import("../portal/frames.d.ts").Seat, "placed" | "connected" | "sea" | "ships">} Identity
 * @typedef {"board" | "mode" | "shots_left" | "last_shot" | "last_turn"} ShipFields
 * @typedef {Omit<import("../portal/frames.d.ts").MatchState, ShipFields | "seats">
 *   & {seats: (Identity & {placed: boolean, connected: boolean} | null)[]}} Match
 * @typedef {{winner: number | null, ending: string | null, cause: string | null,
 *   seats: (Identity | null)[], started?: boolean, you?: number | null}} Ended
 */

/**
 * @template State
 * @typedef {object} Words
 * @property {(state: State) => [string, string]} banner The headline and the line beneath it.
 * @property {(state: State) => string} turn
 * @property {(state: State) => string} lastMove For screen readers.
 * @property {string} timeToSetUp
 * @property {string} seatFreed
 */
