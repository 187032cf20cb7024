/** What waits for the player on another page, told by a banner, the tab's title and a sound. */

import { find, findAll, withBotMark, onClick, setText } from "./dom.js";
import { post } from "./post.js";
import { chime } from "./sound.js";
import { flagTitle } from "./title.js";
import { gettext, ngettext } from "./words.js";

/** @typedef {import("./frames.d.ts").Me} Agenda */

/** @type {Record<string, string>} */
const CALLS = {
  placing: gettext("You have an opponent!"),
  playing: gettext("Your match has started"),
  your_turn: gettext("It's your turn!"),
  rematch: gettext("Rematch?"),
  found: gettext("Somebody wants to play"),
  challenge: gettext("A challenge!"),
  event: gettext("Your event is under way"),
};

/** @type {((agenda: Agenda) => void)[]} */
const watchers = [];
let isFirst = true;

/** @param {(agenda: Agenda) => void} watcher */
export function watchAgenda(watcher) {
  watchers.push(watcher);
}

onClick("#decline-challenge", (event) => {
  event.preventDefault();
  post(find("#agenda-answer", HTMLFormElement));
});

onClick("#stop-search", (event) => {
  event.preventDefault();
  post(find("#agenda-search", HTMLFormElement));
});

/** @param {Agenda} agenda */
export function showAgenda(agenda) {
  showBanner(agenda);
  showBadge(agenda);
  for (const watcher of watchers) watcher(agenda);
}

/** A game's page that follows an event is part of it. @param {{url: string}} event */
function isAwayFrom({ url }) {
  const followed = findAll("[data-event]")[0]?.dataset.event;
  return !location.pathname.startsWith(url) && url !== `/events/${followed}/`;
}

/** It counts what waits for the player, and stays while anything of theirs waits for another. @param {Agenda} agenda */
function showBadge({ matches, challenges, challenges_sent: sent, events }) {
  const slow = matches.filter((match) => match.slow);
  const turns = slow.filter((match) => match.your_turn).length;
  const count = turns + challenges.length + events.filter(isAwayFrom).length;
  for (const button of findAll("#slow-turns")) {
    button.hidden = !turns;
    setText(
      button,
      ngettext("Your turn in %(count)s slow match", "Your turn in %(count)s slow matches", turns),
    );
  }
  find("#badge").hidden = count + slow.length + sent.length === 0;
  setText(find("#badge-count"), count ? String(count) : "");
}

/** For what cannot wait. A slow match can. @param {Agenda} agenda */
function showBanner({ matches, rematches, search, challenges, events }) {
  const banner = find("#agenda");
  const isElsewhere = (/** @type {{url: string}} */ { url }) => url !== location.pathname;
  const match = matches.find((each) => isElsewhere(each) && !each.slow);
  const offer = rematches.find(isElsewhere);
  const challenge = document.querySelector("#waiting") ? undefined : challenges.find(isElsewhere);
  const event = events.find((each) => each.running && isAwayFrom(each));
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
    event && "event",
    offer && "rematch",
    challenge && "challenge",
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
    setText(
      find("#agenda-offer"),
      gettext("%(name)s offers you a rematch.", { name: withBotMark(offer.from, offer.bot) }),
    );
  if (search?.opponent)
    setText(find("#agenda-found"), gettext("%(name)s wants to play.", { name: search.opponent }));
  if (challenge) {
    const words = gettext("%(name)s challenges you.", {
      name: withBotMark(challenge.from, challenge.bot),
    });
    setText(find("#agenda-challenge"), words);
    find("#see-challenge", HTMLAnchorElement).href = challenge.url;
    find("#agenda-answer", HTMLFormElement).action = `${challenge.url}decline/`;
  }
  if (event) find("#agenda-event", HTMLAnchorElement).href = event.url;
  find("#agenda-back", HTMLAnchorElement).href = (news === "rematch" ? offer : match)?.url ?? "/";
  flagTitle("elsewhere", CALLS[news] ?? "");
  // A challenge may stand for a week, and must not ring on every page that is opened.
  const isOld =
    news === "challenge" || news === "event"
      ? isFirst
      : before === "your_turn" && news === "playing";
  isFirst = false;
  if (news !== before && news in CALLS && !isOld) chime([659, 880]);
}
