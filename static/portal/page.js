/** What every page does: copying a link, showing a form's mistake, and not sending it twice. */
import { find, findAll } from "./dom.js";
import "./everywhere.js";
import "./fresh.js";
import "./language.js";
import { toast } from "./tell.js";
import { gettext } from "./words.js";

for (const button of findAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = find(`#${button.dataset.copy}`, HTMLInputElement);
    source.select();
    // The clipboard is for https pages only, and a classroom's portal is on plain http.
    const copied = await navigator.clipboard?.writeText(source.value).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) toast(gettext("Copied."));
  });
}

const mistake = document.querySelector("main .errorlist");
if (mistake && mistake.getBoundingClientRect().bottom > innerHeight)
  mistake.scrollIntoView({ block: "center" });

let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !(event.target instanceof HTMLFormElement)) return;
  if (event.target.method !== "post") return;
  if (event.timeStamp - sentAt < 1000) event.preventDefault();
  else sentAt = event.timeStamp;
});
