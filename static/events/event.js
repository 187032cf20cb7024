/** An event's page. It takes an entrant into each game, and says what comes next. */

import { find, findAll, setText } from "../portal/dom.js";
import { gettext } from "../portal/words.js";
import { wireManaging } from "./manage.js";
import { Standings } from "./standings.js";
import { watchEvent } from "./view.js";
import { nextStepOf } from "./wording.js";

const manage = document.querySelector("#manage") ? wireManaging() : undefined;
/** @type {EventState} */
let latest;

const standings = new Standings(
  manage &&
    ((id) => {
      const row = latest.standings.find((each) => each.id === id);
      if (row) manage(row, latest.status === "over");
    }),
);

watchEvent((state, before) => {
  latest = state;
  const { status, your_url: game, next_url: nextEvent } = state;
  const own = state.standings.find((row) => row.id === state.you);
  const onwards = game ?? (before && !before.next_url ? nextEvent : null);
  if (onwards && onwards !== before?.your_url) location.assign(onwards);

  find("#event").dataset.status = status;
  setText(find("#now-detail"), nextStepOf(state, own));
  find("#own-place").hidden = !own?.played;
  setText(find("#own-place"), gettext("#%(rank)s", { rank: own?.rank ?? 0 }));
  setText(
    find("#standings-title"),
    status === "waiting" ? gettext("Who is in") : gettext("Standings"),
  );
  if (own) nameTheDevicesPlayer(own.name);
  const shown = {
    "#play-too": status !== "over",
    "#rejoin": own?.doing === "paused",
    "#step-out": status === "running" && own?.doing !== "paused",
    "#way-in": status !== "over" && !state.locked,
    ".before-the-start": status === "waiting",
    "#results": status === "over",
    "#next-event": nextEvent !== null,
  };
  for (const [selector, is] of Object.entries(shown))
    findAll(selector).forEach((part) => (part.hidden = !is));
  find("#next-event", HTMLAnchorElement).href = nextEvent ?? "/";
  standings.draw(state);
});

/** The organiser may have renamed them. @param {string} name */
function nameTheDevicesPlayer(name) {
  for (const button of findAll("#not-me")) {
    setText(button, gettext("Not %(name)s?", { name: name.split(" ")[0] }));
    button.dataset.confirm = gettext("%(name)s will be signed out of this device.", { name });
  }
}
