/** What waits for the player on another page, told by a banner, the tab's title and a sound. */

import { find, findAll, onClick, setText } from "./dom.js";
import { post } from "./post.js";
import { chime } from "./sound.js";
import { callIn } from "./title.js";
import { gettext } from "./words.js";

/**
 * @typedef {object} Agenda
 * @property {{url: string, status: string, your_turn: boolean, computer?: string}[]} matches
 * @property {{url: string, from: string}[]} rematches
 * @property {{opponent: string | null} | null} search
 */

/** @type {Record<string, string>} */
const CALLS = {
  placing: gettext("You have an opponent!"),
  playing: gettext("Your match has started"),
  your_turn: gettext("It's your turn!"),
  rematch: gettext("Rematch?"),
  found: gettext("Somebody wants to play"),
};

onClick("#stop-search", (event) => {
  event.preventDefault();
  post(find("#agenda-search", HTMLFormElement));
});

/** @param {Agenda} agenda */
export function showAgenda({ matches, rematches, search }) {
  const banner = find("#agenda");
  const isElsewhere = (/** @type {{url: string}} */ { url }) => url !== location.pathname;
  const [match, offer] = [matches.find(isElsewhere), rematches.find(isElsewhere)];
  const ofMatch =
    match &&
    (match.your_turn
      ? "your_turn"
      : match.computer && match.status === "placing"
        ? "computer"
        : match.status);
  const mostPressing = [
    search?.opponent && "found",
    ofMatch !== "waiting" && ofMatch !== "computer" && ofMatch,
    offer && "rematch",
    ofMatch,
    search && "searching",
  ];
  const news = mostPressing.find(Boolean) || "";
  const before = banner.dataset.news;

  banner.dataset.news = news;
  banner.hidden = !news;
  for (const words of findAll("#agenda [data-when]"))
    words.hidden = !words.dataset.when?.split(" ").includes(news);
  if (offer)
    setText(find("#agenda-offer"), gettext("%(name)s offers you a rematch.", { name: offer.from }));
  if (search?.opponent)
    setText(find("#agenda-found"), gettext("%(name)s wants to play.", { name: search.opponent }));
  find("#agenda a", HTMLAnchorElement).href = (news === "rematch" ? offer : match)?.url ?? "/";
  callIn("elsewhere", CALLS[news] ?? "");
  if (news !== before && news in CALLS && (before !== "your_turn" || news !== "playing"))
    chime([659, 880]);
}
