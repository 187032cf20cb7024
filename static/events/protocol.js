// The event socket's frames. This file holds types alone, and no page loads it.

/**
 * @typedef {import("../portal/frames.d.ts").EventState} EventState
 * @typedef {import("../portal/frames.d.ts").Standing} Standing
 */
