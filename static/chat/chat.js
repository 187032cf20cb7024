/** A room's lines, the box to write in, and reporting a line. */
import { find, findAll, html, icon, withBotMark, playerLink } from "../portal/dom.js";
import { toast } from "../portal/messages.js";
import { post } from "../portal/post.js";
import { gettext } from "../portal/words.js";

/** @typedef {{id: number, author: string, text: string, phrase?: string, bot?: boolean}} Line */

const LINES_KEPT = 200;

/** @param {import("../portal/connection.js").Connection} connection @param {(line: Line) => void} onNews Called for a line that has just been said.
 * @param {(isOwn: boolean) => string | undefined} aliasOf In an event's match. */
export function startChat(connection, onNews = () => {}, aliasOf = () => undefined) {
  if (!document.querySelector("#chat")) return;
  const lines = find("#chat-lines");
  const input = find("#chat-text", HTMLInputElement);
  const me = find("#chat").dataset.me;

  /** What comes before the first pong is the room's past. */
  let isLive = false;
  let latest = 0;

  connection.listen({
    pong: () => (isLive = true),
    open: () => lines.replaceChildren(...lines.querySelectorAll(".pending")),
    chat_removed: ({ id }) => lines.querySelector(`[data-id="${id}"]`)?.remove(),
    /** @param {Line} line */
    chat(line) {
      if (line.id > latest && isLive) onNews(line);
      latest = Math.max(latest, line.id);
      const follows = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
      const later = [...lines.children].find(
        (row) => Number(row.getAttribute("data-id") ?? Infinity) > line.id,
      );
      lines.insertBefore(
        rowOf(line, line.author === me, aliasOf(line.author === me)),
        later ?? null,
      );
      if (lines.children.length > LINES_KEPT) lines.firstElementChild?.remove();
      if (follows || line.author === me) lines.scrollTop = lines.scrollHeight;
    },
  });

  /** @param {import("../portal/outbox.js").Command} command @param {string} text @param {() => void} giveBack */
  function say(command, text, giveBack = () => {}) {
    const row = lines.appendChild(
      html("p", { class: "pending" }, html("bdi", {}, text), ` (${gettext("sending…")})`),
    );
    lines.scrollTop = lines.scrollHeight;
    connection.outbox.add(
      { ...command, key: crypto.getRandomValues(new Uint32Array(1))[0] },
      {
        settled(succeeded) {
          row.remove();
          if (!succeeded) giveBack();
        },
      },
    );
  }

  find("#chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    say({ type: "chat", text }, text, () => (input.value = `${text} ${input.value}`.trim()));
  });
  for (const button of findAll("[data-phrase]")) {
    const command = { type: "phrase", phrase: button.dataset.phrase };
    button.addEventListener("click", () => say(command, button.textContent ?? ""));
  }

  const reportForm = find("#report-form", HTMLFormElement);
  reportForm.addEventListener("submit", async (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    find("#report", HTMLDialogElement).close();
    const answer = await post(reportForm, event.submitter);
    if (answer) toast(answer.message);
  });
}

/** @param {Line} line @param {boolean} isOwn @param {string} [alias] */
function rowOf(line, isOwn, alias) {
  const row = html(
    "p",
    { "data-id": line.id },
    alias ? html("b", { class: "name" }, alias) : playerLink(line.author),
    withBotMark("", line.bot),
    " ",
    html("bdi", {}, line.text),
  );
  if (isOwn) return row;
  const label = gettext("Report this message");
  const flag = html("button", { type: "button", "aria-label": label, title: label }, icon("flag"));
  flag.addEventListener("click", () => {
    find("#report-message", HTMLInputElement).value = String(line.id);
    find("#report-quote").textContent = `${alias ?? line.author}: ${line.text}`;
    find("#report", HTMLDialogElement).showModal();
  });
  row.append(flag);
  return row;
}
