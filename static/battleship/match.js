/** The match page. It draws the last state that the server sent. */
import { startMatchChat } from "../matches/chat.js";
import { showChoices, wireChoices } from "../matches/choices.js";
import { showRematch } from "../matches/rematch.js";
import { countSpectators } from "../matches/spectators.js";
import { isBeforePlay, isSlow, pointsOf } from "../matches/state.js";
import { TurnClock } from "../matches/turn_clock.js";
import { Connection } from "../portal/connection.js";
import { find, onClick, setText } from "../portal/dom.js";
import { announce, toast } from "../portal/messages.js";
import { gettext, ngettext } from "../portal/words.js";
import { watchAim } from "./aiming.js";
import { announceChanges } from "./announcements.js";
import { sendFleet, sendShot } from "./commands.js";
import { showEnding } from "./ending.js";
import { Placing } from "./placing.js";
import { PlayerBoard } from "./player_board.js";
import { bannerOf, turnOf, whyCasual } from "./wording.js";

/** How long before an event's deadline a fleet leaves, so that it arrives in time. */
const SEND_EARLY_MS = 1500;

const table = find("#match");
const connection = new Connection(`/ws/matches/${table.dataset.code}/`);
const left = new PlayerBoard(find("#left"));
const right = new PlayerBoard(find("#right"));
const clock = new TurnClock(() => connection.send({ type: "sync" }));
const latest = () => /** @type {MatchState} */ (state);
const placing = new Placing(left, `${table.dataset.code} ${table.dataset.user}`, (ships, settled) =>
  sendFleet(connection.outbox, latest, ships, settled),
);

/** @type {MatchState | undefined} */
let state;
/** @type {Cell | undefined} */
let aim;
/** One shot at a time is in the air, so that a double click fires once. @type {Cell | undefined} */
let pendingShot;
let hasFired = false;
let hasAskedToLeave = false;
let sendFleetTimer = 0;

/** @param {Cell | undefined} cell */
function canFireAt(cell) {
  if (!cell || !state || state.you === null || state.turn !== state.you) return false;
  return state.seats[1 - state.you]?.sea[cell.row][cell.column] === ".";
}

/** @param {Cell | undefined} cell */
function aimAt(cell) {
  aim = cell;
  right.sea.point("crosshair", canFireAt(cell) ? cell : undefined);
}

/** @param {Cell} cell */
function fireAt(cell) {
  if (!state || pendingShot) return;
  if (!canFireAt(cell)) return announce(gettext("You cannot fire there now."));
  hasFired = true;
  setPendingShot(cell);
  sendShot(
    connection.outbox,
    latest,
    cell,
    () => pendingShot === cell && setPendingShot(undefined),
  );
}

/** @param {Cell | undefined} cell */
function setPendingShot(cell) {
  pendingShot = cell;
  right.sea.point("pending-shot", cell);
}

/** @param {MatchState} next */
function show(next) {
  if (state && next.version < state.version) return;
  const before = state;
  state = next;
  const { you, status, seats, last_shot: shot } = next;
  if (before && before.you !== null && you === null) return loseSeat();
  if (hasAskedToLeave && status === "over" && !next.started) return loseSeat();
  if (before && !before.rematch_url && next.rematch_url && you !== null)
    return location.assign(next.rematch_url);

  const own = you ?? 0;
  const isPlacing = you !== null && isBeforePlay(next);
  const hadFocusInDock =
    find("#dock").contains(document.activeElement) || left.element.contains(document.activeElement);
  table.dataset.phase = isPlacing ? "placing" : status === "over" ? status : "playing";
  table.dataset.outcome =
    you === null || next.winner === null ? "" : next.winner === you ? "won" : "lost";
  for (const [board, number] of /** @type {const} */ ([
    [left, own],
    [right, 1 - own],
  ])) {
    board.name(seats[number], number === you, next.refunded);
    if (!isPlacing || board === right)
      board.draw(seats[number], shot?.by === 1 - number ? shot.cell : undefined);
    board.element.classList.toggle("under-fire", next.turn === 1 - number);
  }
  placing.update(isPlacing ? seats[own] : null);
  clearTimeout(sendFleetTimer);
  if (next.placing_ms !== null && !isSlow(next))
    sendFleetTimer = setTimeout(() => placing.hurry(), next.placing_ms - SEND_EARLY_MS);
  right.grid.interactive = you !== null && status === "playing";
  right.element.classList.toggle("aimable", you !== null && next.turn === you);
  aimAt(aim);
  if (pendingShot && seats[1 - own]?.sea[pendingShot.row][pendingShot.column] !== ".")
    setPendingShot(undefined);

  const me = you === null ? null : seats[you];
  // A match that was over already holds the points of its day, and the header has today's.
  if (me && !me.guest && before && before.status !== "over")
    setText(find("#own-points"), pointsOf(me));
  const [headline, detail] = bannerOf(next);
  setText(find("#headline"), headline);
  setText(find("#detail"), detail);
  find("#dock").hidden = !isPlacing;
  showClock(next);
  showTerms(next);
  showChoices(before, next, Boolean(seats[0]?.placed));
  showEnding(next);
  showRematch(before, next);
  announceChanges(before, next, (seat, cell, hit) =>
    (seat === own ? left : right).sea.strike(cell, hit),
  );
  if (status === "playing" && before?.status !== "playing" && hadFocusInDock) right.grid.focus();
}

function loseSeat() {
  if (state?.origin === "event")
    return connection.dismiss(
      gettext("The organiser has moved you to another device. Go on playing there."),
    );
  if (!hasAskedToLeave)
    return connection.dismiss(
      gettext(
        "Your seat was freed for somebody else, as you had not placed your fleet or were away.",
      ),
    );
  connection.close();
  location.replace("/");
}

/** @param {MatchState} state */
function showClock(state) {
  const left = state.placing_ms ?? state.host_placing_ms;
  if (left === null) return clock.update(state, turnOf(state));
  const isOwn = !state.seats[state.you ?? 0]?.placed;
  clock.update(state, gettext("Time to place"), { left, isOwn });
}

/** @param {MatchState} state */
function showTerms(state) {
  find("#shots-left").hidden = state.mode !== "salvo" || state.status !== "playing";
  setText(
    find("#shots-left"),
    ngettext("%(count)s shot left", "%(count)s shots left", state.shots_left ?? 0),
  );
  find("#why-casual").hidden = !whyCasual(state);
  setText(find("#why-casual"), whyCasual(state));
}

connection.listen({
  state: show,
  error: ({ code }) => code === "private_match" && loseSeat(),
  trouble: (trouble) => clock.setTrouble(trouble),
});
watchAim(right.grid, {
  aim: aimAt,
  choose: fireAt,
  hesitate() {
    if (!hasFired && canFireAt(aim)) toast(gettext("Tap the same cell again to fire."));
  },
});
onClick("#leave", () => (hasAskedToLeave = true));
wireChoices(connection.outbox, latest);
startMatchChat(connection, latest);
countSpectators(connection);
connection.open();
