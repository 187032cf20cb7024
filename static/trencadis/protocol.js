// The game socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {{axis: "R" | "C", index: number}} Lane A row or a column, counted from zero.
 *
 * @typedef {object} Effect
 * @property {string} kind
 * @property {number | null} remaining_ms
 * @property {string} [colours]
 * @property {number} [count]
 * @property {number} [moves]
 * @property {number} [seconds]
 * @property {boolean} [penalty]
 *
 * @typedef {object} CoachStep
 * @property {string} goal
 * @property {string[]} moves
 * @property {number} n
 * @property {string} trick_name
 * @property {{tile: number[], gap: number[], reason: string}[]} guide One for each move.
 *
 * @typedef {object} GameState
 * @property {number} version
 * @property {"playing" | "won" | "lost" | "abandoned"} status
 * @property {"free" | "handover" | "random" | "level" | "daily" | "race" | "lesson" | "past_daily"} mode
 * @property {string[]} board
 * @property {number} moves
 * @property {number | null} moves_left
 * @property {number | null} remaining_ms
 * @property {number} elapsed_ms
 * @property {number} exchanges_left
 * @property {number | null} par
 * @property {boolean} paused
 * @property {string} device
 * @property {Effect[]} effects
 * @property {boolean} hinted
 * @property {string | null} lesson
 * @property {number | null} stars
 * @property {number | null} points
 */
