// The game socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {import("../portal/frames.d.ts").PuzzleState} GameState
 * @typedef {import("../portal/frames.d.ts").Effect} Effect
 * @typedef {Required<import("../portal/frames.d.ts").Advice>} CoachStep
 * @typedef {{axis: "R" | "C", index: number}} Lane A row or a column, counted from zero.
 */
