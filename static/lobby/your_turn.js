/** The list of all that waits, drawn again when that changes. */
import { watchAgenda } from "../portal/agenda.js";
import { find } from "../portal/dom.js";

let asked = 0;

watchAgenda(async () => {
  const own = ++asked;
  const answer = await fetch(location.href).catch(() => undefined);
  if (!answer?.ok || answer.redirected) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const [shown, fresh] = [find("#waiting"), page.querySelector("#waiting")];
  if (own === asked && fresh && fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
});
