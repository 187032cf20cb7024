/** The standings, whose rows pop in and slide to their places, and the podium. */

import { find, html, prefersReducedMotion, setText } from "../portal/dom.js";
import { clockFace, gettext, ngettext } from "../portal/words.js";
import { DOING, TILES, byProgress, nameIn, scoreOf } from "./wording.js";

export class Standings {
  #list = find("#standings");
  /** @type {Map<number, HTMLElement>} */
  #items = new Map();
  #manage;
  #podiumKey = "";

  /** @param {(id: number) => void} [manage] Gives each row a button. */
  constructor(manage) {
    this.#manage = manage;
  }

  /** @param {EventState} state @param {number} most */
  draw(state, most = Infinity) {
    const isRacing = state.kind === "race" && state.phase === "play";
    const rows = (isRacing ? byProgress(state.standings) : state.standings).slice(0, most);
    const before = new Map(
      [...this.#items].map(([id, item]) => [id, item.getBoundingClientRect()]),
    );
    this.#list.dataset.status = state.status;
    for (const [id, item] of this.#items) {
      if (rows.some((row) => row.id === id)) continue;
      item.remove();
      this.#items.delete(id);
    }
    rows.forEach((row, place) => {
      const item = this.#items.get(row.id) ?? this.#itemFor(row.id);
      fill(item, row, state, isRacing ? place + 1 : row.rank);
      if (this.#list.children[place] !== item)
        this.#list.insertBefore(item, this.#list.children[place] ?? null);
    });
    if (!prefersReducedMotion()) this.#slideFrom(before);
    this.#drawPodium(state);
  }

  /** @param {number} id */
  #itemFor(id) {
    const parts = ["rank", "name", "doing small", "score"].map((look) =>
      html("span", { class: look }),
    );
    const item = html("li", {}, ...parts);
    const manage = this.#manage;
    if (manage) {
      const button = item.appendChild(
        html("button", { type: "button", class: "button quiet square" }, "⋯"),
      );
      button.addEventListener("click", () => manage(id));
    }
    this.#items.set(id, item);
    return item;
  }

  /** @param {Map<number, DOMRect>} before */
  #slideFrom(before) {
    const moves = [...this.#items].map(([id, item]) => ({
      item,
      from: before.get(id),
      to: item.getBoundingClientRect(),
    }));
    for (const { item, from, to } of moves) {
      if (!from || (from.x === to.x && from.y === to.y)) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      item.animate({ translate }, { duration: 500, easing: "ease-in-out" });
    }
  }

  /** @param {EventState} state */
  #drawPodium({ status, standings }) {
    const best = status === "over" ? standings.filter((row) => row.played).slice(0, 3) : [];
    const podium = find("#podium");
    podium.hidden = !best.length;
    if (this.#podiumKey === (this.#podiumKey = JSON.stringify(best))) return;
    podium.replaceChildren(
      ...best.map((row) =>
        html(
          "li",
          { "data-rank": row.rank },
          html("b", { class: "name" }, nameIn(row)),
          html(
            "span",
            {},
            ngettext("%(score)s point", "%(score)s points", row.score, {
              score: scoreOf(row.score),
            }),
          ),
          html("span", { class: "step" }, String(row.rank)),
        ),
      ),
    );
  }
}

/** @param {HTMLElement} item @param {Standing} row @param {EventState} state @param {number} rank */
function fill(item, row, state, rank) {
  const [rankPart, name, doing, score, button] = item.children;
  const isRacing = state.kind === "race" && state.phase === "play" && typeof row.home === "number";
  const progress =
    typeof row.time_ms === "number"
      ? `✓ ${clockFace(Math.floor(row.time_ms / 1000))}`
      : `${row.home}/${TILES}`;
  const streak = (row.streak ?? 0) >= 2 && state.status === "running" ? "×2 " : "";
  item.classList.toggle("own", row.id === state.you);
  item.style.setProperty("--progress", isRacing ? String((row.home ?? 0) / TILES) : "0");
  const hasEarnedIt = isRacing ? typeof row.time_ms === "number" : row.score > 0;
  rankPart.setAttribute("data-rank", hasEarnedIt ? String(rank) : "");
  setText(rankPart, String(rank));
  setText(name, nameIn(row));
  setText(doing, isRacing ? progress : streak + (DOING[row.doing] ?? ""));
  setText(score, scoreOf(row.score));
  if (button) button.ariaLabel = gettext("Manage %(name)s", { name: nameIn(row) });
}
