/** The page of an open challenge. Once it is answered the server says what became of it. */
import { watchAgenda } from "../portal/agenda.js";

let isLeaving = false;
document.addEventListener("submit", () => (isLeaving = true));

watchAgenda(({ challenges, challenges_sent: sent }) => {
  if (isLeaving || [...challenges, ...sent].some(({ url }) => url === location.pathname)) return;
  isLeaving = true;
  location.reload();
});
