/** Once a slow match's turn is taken: the way to the next that waits, or the offer of a notification. */
import { watchAgenda } from "../portal/agenda.js";
import { find, setText } from "../portal/dom.js";
import { gettext } from "../portal/words.js";

watchAgenda(({ matches }) => {
  const here = matches.find(({ url }) => url === location.pathname);
  const count = matches.filter((match) => match.slow && match.your_turn).length;
  const isFree = !here?.your_turn;
  find("#next-turn").hidden = !isFree || !count;
  setText(find("#next-turn"), gettext("Next match (%(count)s)", { count }));
  find("#meanwhile-called").hidden = !here || !isFree || count > 0;
});
