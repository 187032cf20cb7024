/** An event's state in words. */

import { withBotMark } from "../portal/dom.js";
import { gettext, ngettext } from "../portal/words.js";

export const TILES = 45;

/** @type {Record<string, string>} */
export const DOING = {
  playing: gettext("playing"),
  paused: gettext("on a break"),
  away: gettext("away"),
  benched: gettext("on the bench"),
  sitting_out: gettext("sitting out"),
  bye: gettext("no opponent"),
};

/** @param {Standing} row */
export const nameIn = (row) =>
  row.deleted ? gettext("Deleted player") : withBotMark(row.name, row.bot);

/** @param {number} score */
export const scoreOf = (score) => score.toLocaleString(document.documentElement.lang);

/** A race's round in the order in which it would end now. @param {Standing[]} rows */
export function byProgress(rows) {
  const merit = (/** @type {Standing} */ row) =>
    typeof row.time_ms === "number" ? 1e9 - row.time_ms : (row.home ?? -1);
  return [...rows].sort((one, other) => merit(other) - merit(one));
}

/** How the whole event stands. @param {EventState} state */
export function headlineOf({ status, phase, round, rounds, on_hold: isHeld, entrants, kind }) {
  const roundsToMeetAll = entrants % 2 ? entrants : entrants - 1;
  const isCutShort = kind === "swiss" && round > 0 && round >= roundsToMeetAll && round !== rounds;
  if (status === "over" && isCutShort) return gettext("The event is over: no new pairs are left");
  if (status === "over") return gettext("The event is over");
  if (status === "waiting")
    return ngettext("%(count)s player is in", "%(count)s players are in", entrants);
  if (phase === "last_matches") return gettext("Time is up: the last matches");
  if (isHeld) return gettext("The organiser has paused it");
  if (kind === "arena") return gettext("The arena is open");
  const details = { round: round + Number(phase === "countdown"), rounds: rounds ?? 0 };
  return phase === "countdown"
    ? gettext("Next: round %(round)s of %(rounds)s", details)
    : gettext("Round %(round)s of %(rounds)s", details);
}

/** What comes next for the viewer. @param {EventState} state @param {Standing | undefined} own */
export function nextStepOf({ status, phase, kind, starts_at: startsAt, on_hold: isHeld }, own) {
  if (status === "over")
    return own?.played ? gettext("Well played, %(name)s!", { name: own.name }) : "";
  if (own?.doing === "paused") return gettext("You are on a break, and will not be paired.");
  if (status === "waiting" && startsAt) {
    const options = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const time = new Date(startsAt).toLocaleString(document.documentElement.lang, options);
    return gettext("It starts on %(time)s. Have this page open then.", { time });
  }
  if (!own) return "";
  if (status === "waiting")
    return gettext("You are in, %(name)s. Keep this page open: it takes you to each game.", {
      name: own.name,
    });
  if (isHeld || phase === "countdown")
    return gettext("Keep this page open: it takes you to your next game.");
  if (phase === "last_matches") return gettext("The results come when those end.");
  /** @type {Record<string, string>} */
  const nextSteps = {
    playing: gettext("Off you go!"),
    benched: gettext("You left a match early, so you wait for a minute."),
    bye: gettext("You have no opponent in this round, and get its point."),
    finished: gettext("You are done. The round ends when the others are."),
  };
  return (
    nextSteps[own.doing] ??
    (kind === "arena"
      ? gettext("Finding you an opponent…")
      : gettext("You play from the next round."))
  );
}
