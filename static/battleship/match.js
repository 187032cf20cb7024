/** The two seas on the match page: placing, aiming and firing. */
import { MatchPage } from "../matches/page.js";
import { isBeforePlay, isSlow } from "../matches/state.js";
import { find, setText } from "../portal/dom.js";
import { announce, toast } from "../portal/messages.js";
import { burst } from "../portal/sound.js";
import { gettext, ngettext } from "../portal/words.js";
import { watchAim } from "./aiming.js";
import { sendFleet, sendShot } from "./commands.js";
import { showEnding } from "./ending.js";
import { cellOf } from "./fleet.js";
import { Placing } from "./placing.js";
import { PlayerBoard } from "./player_board.js";
import { WORDS, whyCasual } from "./wording.js";

/** How long before an event's deadline a fleet leaves, so that it arrives in time. */
const SEND_EARLY_MS = 1500;

const page = new MatchPage(draw, WORDS);
const left = new PlayerBoard(find("#left"));
const right = new PlayerBoard(find("#right"));
const { code, user } = page.element.dataset;
const placing = new Placing(left, `${code} ${user}`, (ships, settled) =>
  sendFleet(page.connection.outbox, page.latest, ships, settled),
);

/** @type {Cell | undefined} */
let aim;
/** One shot at a time is in the air, so that a double click fires once. @type {Cell | undefined} */
let pendingShot;
let hasFired = false;
let sendFleetTimer = 0;

/** @param {Cell | undefined} cell */
function canFireAt(cell) {
  const { state } = page;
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
  if (!page.state || pendingShot) return;
  if (!canFireAt(cell)) return announce(gettext("You cannot fire there now."));
  hasFired = true;
  setPendingShot(cell);
  sendShot(page, cell, () => pendingShot === cell && setPendingShot(undefined));
}

/** @param {Cell | undefined} cell */
function setPendingShot(cell) {
  pendingShot = cell;
  right.sea.point("pending-shot", cell);
}

/** @param {MatchState} state @param {MatchState | undefined} before */
function draw(state, before) {
  const { you, status, seats, last_shot: shot } = state;
  const own = you ?? 0;
  const isPlacing = you !== null && isBeforePlay(state);
  const hadFocusInDock =
    find("#dock").contains(document.activeElement) || left.element.contains(document.activeElement);
  for (const [board, number] of /** @type {const} */ ([
    [left, own],
    [right, 1 - own],
  ])) {
    board.name(seats[number], number === you);
    if (!isPlacing || board === right)
      board.draw(seats[number], shot?.by === 1 - number ? shot.cell : undefined);
    board.element.classList.toggle("under-fire", state.turn === 1 - number);
  }
  placing.update(isPlacing ? seats[own] : null);
  clearTimeout(sendFleetTimer);
  if (state.placing_ms !== null && !isSlow(state))
    sendFleetTimer = setTimeout(() => placing.hurry(), state.placing_ms - SEND_EARLY_MS);
  right.grid.interactive = you !== null && status === "playing";
  right.element.classList.toggle("aimable", you !== null && state.turn === you);
  aimAt(aim);
  if (pendingShot && seats[1 - own]?.sea[pendingShot.row][pendingShot.column] !== ".")
    setPendingShot(undefined);

  find("#dock").hidden = !isPlacing;
  showTerms(state);
  showEnding(state);
  if (before && shot && JSON.stringify(shot) !== JSON.stringify(before.last_shot))
    strike(state, shot);
  if (status === "playing" && before?.status !== "playing" && hadFocusInDock) right.grid.focus();
}

/** @param {MatchState} state @param {{by: number, cell: string}} shot */
function strike({ seats, you }, shot) {
  const cell = cellOf(shot.cell);
  const sign = seats[1 - shot.by]?.sea[cell.row][cell.column];
  (shot.by === (you ?? 0) ? right : left).sea.strike(cell, sign !== "o");
  if (sign === "o") burst(3500, 0.35, 0.15);
  else burst(sign === "#" ? 500 : 900, sign === "#" ? 1.2 : 0.5, 0.7);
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

watchAim(right.grid, {
  aim: aimAt,
  choose: fireAt,
  hesitate() {
    if (!hasFired && canFireAt(aim)) toast(gettext("Tap the same cell again to fire."));
  },
});
page.open();
