// What a match's state holds in any game. This file holds types alone, and no page loads it.

/**
 * @typedef {Omit<import("../portal/frames.d.ts").Seat, "placed" | "connected" | "sea" | "ships">} Identity
 * @typedef {"board" | "mode" | "shots_left" | "last_shot" | "last_turn" | "placing_ms" | "host_placing_ms"} ShipFields
 * @typedef {Omit<import("../portal/frames.d.ts").MatchState, ShipFields | "seats">
 *   & {seats: (Identity & {connected: boolean} | null)[]}} Match
 */
