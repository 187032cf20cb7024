/** The graph of skill fills in as the server analyses the matches that nobody has opened yet. */
import { find } from "../portal/dom.js";

const panel = find("#skill");
const countLeft = () => Number(find("#skill figure").dataset.unanalysed);

for (let asks = countLeft(); asks > 0 && countLeft() > 0; asks--) {
  const answer = await fetch(panel.dataset.from ?? "").catch(() => undefined);
  if (!answer?.ok) break; // The caption still says how many are left.
  panel.innerHTML = await answer.text();
}
