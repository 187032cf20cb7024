// The event socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {object} Standing
 * @property {number} id
 * @property {number} rank
 * @property {string} name
 * @property {number} score
 * @property {number} played
 * @property {string} doing
 * @property {boolean} [deleted]
 * @property {boolean} [bot]
 * @property {number} [streak]
 * @property {number | null} [home]
 * @property {number | null} [time_ms]
 *
 * @typedef {object} EventState
 * @property {number} version
 * @property {string} name
 * @property {"arena" | "swiss" | "race"} kind
 * @property {"waiting" | "running" | "over"} status
 * @property {"countdown" | "play" | "last_matches" | null} phase
 * @property {number} round
 * @property {number | null} rounds
 * @property {number | null} remaining_ms
 * @property {string | null} starts_at
 * @property {boolean} on_hold
 * @property {boolean} locked
 * @property {number} entrants
 * @property {number | null} you
 * @property {string | null} your_url
 * @property {string | null} next_url
 * @property {Standing[]} standings
 */
