/** The front page's live lists. They come the same for everybody, and are made personal here. */
import { startChat } from "../chat/chat.js";
import { Connection } from "../portal/connection.js";
import { find, findAll, setText } from "../portal/dom.js";
import { gettext } from "../portal/words.js";

const { user, points, keptFrom = "", guest } = find("#lobby").dataset;
const connection = new Connection("/ws/lobby/");
/** @type {Record<string, string>} */
const shown = {};
/** @type {string[]} */
let ownMatches = [];

connection.listen({
  /** @param {{sections: Record<string, string>}} frame */
  lobby({ sections }) {
    for (const [name, markup] of Object.entries(sections)) {
      if (shown[name] !== markup) replace(find(`#lobby-${name}`), (shown[name] = markup));
    }
    markOwnMatch();
    for (const row of findAll("[data-host]")) {
      const door = doorOf(row.dataset);
      for (const part of row.querySelectorAll("[data-door]")) {
        part.toggleAttribute("hidden", part.getAttribute("data-door") !== door);
      }
    }
  },
  /** @param {import("../portal/agenda.js").Agenda} agenda */
  me({ matches }) {
    ownMatches = matches.map(({ url }) => url);
    markOwnMatch();
  },
});
startChat(connection);
connection.open();

/** The markup is the server's own, with players' names escaped. @param {HTMLElement} section @param {string} markup */
function replace(section, markup) {
  const focused = section.contains(document.activeElement) ? document.activeElement?.outerHTML : "";
  section.innerHTML = markup;
  section.closest("section")?.toggleAttribute("hidden", !markup.trim());
  const again = [...section.querySelectorAll("a, button")].find(
    (part) => part.outerHTML === focused,
  );
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

function markOwnMatch() {
  for (const link of findAll("#lobby-playing .button"))
    if (ownMatches.includes(link.getAttribute("href") ?? "")) setText(link, gettext("Your match"));
}

/** @param {DOMStringMap} match */
function doorOf({ host = "", min, max, casual }) {
  if (host === user) return "own";
  if (keptFrom.split(" ").includes(host)) return "blocked";
  if (guest !== undefined && casual === undefined) return "account";
  return Number(points) < Number(min) || Number(points) > Number(max) ? "range" : "open";
}
