/** A match's chat: the players go by their seats' names, and what is said shows over the game. */
import { startChat } from "../chat/chat.js";
import { find, html } from "../portal/dom.js";
import { chime } from "../portal/sound.js";
import { isDrawerInView, markUnread } from "../portal/stage.js";

const BUBBLE_MS = 4000;

/** @param {import("../portal/connection.js").Connection} connection @param {() => Match | undefined} latest */
export function startMatchChat(connection, latest) {
  startChat(connection, showLine, (isOwn) => {
    const own = latest()?.you ?? 0;
    const seat = latest()?.seats[isOwn ? own : 1 - own];
    return seat?.alias ? seat.name : undefined;
  });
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
