/** A friend who signs up or logs in from an invitation takes the seat on coming back to it. */

import { onClick } from "../portal/dom.js";
import { recall, remember } from "../portal/local_storage.js";

const form = document.querySelector("#join");
const hasAccount = document.querySelector("[data-then-join]") === null;

onClick("[data-then-join]", () => remember("joining", location.pathname));

if (hasAccount && recall("joining") === location.pathname && form instanceof HTMLFormElement) {
  remember("joining", null);
  form.submit();
}
