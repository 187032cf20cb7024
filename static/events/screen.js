/** The projector. */

import { find, setText } from "../portal/dom.js";
import { gettext } from "../portal/words.js";
import { Standings } from "./standings.js";
import { watchEvent } from "./view.js";

/** As many as can be read from the back of a room. */
const ROOM_FOR = { waiting: 48, running: 30, over: 12 };

const standings = new Standings();

watchEvent((state) => {
  if (state.next_url) return location.replace(`${state.next_url}screen/`);
  const most = ROOM_FOR[state.status];
  const screen = find("#event");
  screen.dataset.status = state.status;
  screen.toggleAttribute("data-locked", state.locked);
  screen.style.setProperty(
    "--columns",
    String(Math.ceil(Math.min(state.entrants, most) / (state.status === "over" ? 4 : 10)) || 1),
  );
  standings.draw(
    state.status === "waiting" ? { ...state, standings: state.standings.slice(-most) } : state,
    most,
  );
  const more = state.entrants - most;
  const notes = [
    more > 0 && gettext("and %(count)s more", { count: more }),
    state.kind === "race" && state.phase === "play" && gettext("Tiles in their place, of 45"),
  ];
  setText(find("#more"), notes.filter(Boolean).join(" · "));
});
