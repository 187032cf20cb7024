/** What reaches every page: on the page's own socket if it has one, and else on one opened here. */
import { showAgenda } from "./agenda.js";
import { Connection } from "./connection.js";
import { setText } from "./dom.js";

const banner = document.querySelector("#banner");

if (document.querySelector("#agenda")) Connection.follow("me", { me: showAgenda });
if (banner) {
  Connection.follow("banner", { banner: ({ message }) => setText(banner, message) });
  // By then the page's own scripts have run.
  addEventListener("DOMContentLoaded", () => Connection.standIn("/ws/page/"));
}
