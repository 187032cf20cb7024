/** A game that fills the window: its boards take the room there is, and the rest is in a drawer. */

import { find, findAll, onClick } from "./dom.js";

const frames = new ResizeObserver((entries) => {
  for (const { target, contentRect: room } of entries) {
    if (target instanceof HTMLElement)
      target.style.setProperty("--fit", `${Math.floor(Math.min(room.width, room.height))}px`);
  }
});
for (const frame of findAll(".frame")) frames.observe(frame);

const [drawer, handle] = [
  document.querySelector("#drawer"),
  document.querySelector("#open-drawer"),
];

/** On a large screen the drawer is always in view. */
export const isDrawerInView = () => !drawer || getComputedStyle(drawer).visibility === "visible";

export function markUnread() {
  if (!isDrawerInView()) find("#unread").hidden = false;
}

/** @param {boolean} isOpen */
export function setDrawer(isOpen) {
  if (!drawer || !(handle instanceof HTMLElement) || isOpen === drawer.classList.contains("open"))
    return;
  drawer.classList.toggle("open", isOpen);
  handle.ariaExpanded = String(isOpen);
  if (isOpen) find("#unread").hidden = true;
  (isOpen ? find("#close-drawer") : handle).focus({ preventScroll: true });
}

onClick("#open-drawer", () => setDrawer(!drawer?.classList.contains("open")));
onClick("#close-drawer", () => setDrawer(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && setDrawer(false));
