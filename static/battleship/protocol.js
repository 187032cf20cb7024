// The match socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {import("../portal/frames.d.ts").MatchState} MatchState
 * @typedef {import("../portal/frames.d.ts").Seat} Seat
 * @typedef {import("../portal/frames.d.ts").SeenShip} SeenShip
 * @typedef {Omit<SeenShip, "sunk"> & Partial<SeenShip>} Ship One that is being placed has no `sunk`.
 * @typedef {Ship["ship"]} ShipKind
 * @typedef {{row: number, column: number}} Cell
 */
