/** The match page. It draws the last state that the server sent. */
import { startChat } from "../chat/chat.js";
import { Connection } from "../portal/connection.js";
import { find, html, setText } from "../portal/dom.js";
import { chime } from "../portal/sound.js";
import { isDrawerInView, markUnread } from "../portal/stage.js";
import { announce, toast } from "../portal/messages.js";
import { gettext, ngettext } from "../portal/words.js";
import { watchAim } from "./aiming.js";
import { showChoices, wireChoices } from "./choices.js";
import { showEnding } from "./ending.js";
import { announceChanges } from "./announcements.js";
import { Commands } from "./commands.js";
import { Placing } from "./placing.js";
import { bannerOf, isSlow, pointsOf } from "./wording.js";
import { TurnClock } from "./turn_clock.js";
import { PlayerBoard } from "./player_board.js";

const BUBBLE_MS = 4000;
/** How long before an event's deadline a fleet leaves, so that it arrives in time. */
const SEND_EARLY_MS = 1500;

const table = find("#match");
const connection = new Connection(`/ws/matches/${table.dataset.code}/`);
const left = new PlayerBoard(find("#left"));
const right = new PlayerBoard(find("#right"));
const clock = new TurnClock(() => connection.send({ type: "sync" }));
const commands = new Commands(connection, () => /** @type {MatchState} */ (state));
const placing = new Placing(left, `${table.dataset.code} ${table.dataset.user}`, (ships, settled) =>
  commands.place(ships, settled),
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
  commands.fire(cell, () => pendingShot === cell && setPendingShot(undefined));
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
  const isPlacing = you !== null && (status === "waiting" || status === "placing");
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
  clock.update(next);
  showChoices(before, next);
  showEnding(before, next);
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

/** Over the game, unless it is free text that can be read where it is. @param {import("../chat/chat.js").Line} line */
function showLine({ author, text, phrase }) {
  const isOwn = author === find("#chat").dataset.me;
  if (!isOwn) markUnread();
  if (!phrase && (isOwn || isDrawerInView())) return;
  const bubble = html("p", { class: isOwn ? "own" : "" }, html("bdi", {}, text));
  find("#bubbles").replaceChildren(...[...find("#bubbles").children].slice(-1), bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
  if (!isOwn) chime([988], { seconds: 0.1, volume: 0.06 });
}

/** @param {{count: number}} frame */
function showWatchers({ count }) {
  find("#watchers").hidden = !count;
  setText(find("#watchers"), ngettext("%(count)s spectator", "%(count)s spectators", count));
}

connection.listen({
  state: show,
  watchers: showWatchers,
  open: () => showWatchers({ count: 0 }),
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
wireChoices((button) => {
  hasAskedToLeave ||= button.id === "leave";
  commands.press(button);
});
startChat(connection, showLine, (isOwn) => {
  const seat = state?.seats[isOwn ? (state.you ?? 0) : 1 - (state.you ?? 0)];
  return seat?.alias ? seat.name : undefined;
});
connection.open();
