/** "Show me": the best known solution, played on the board once the game is over. */
import { find, setText } from "../portal/dom.js";
import { post } from "../portal/post.js";
import { Stepper } from "../portal/stepper.js";
import { gettext } from "../portal/words.js";
import { describe, parse } from "./board.js";

const GLIDE_MS = 450;

/** @param {{draw(board: string[]): void, suggest(move: string | null): void, settle(board: string[], moves: string[], lane: Lane, from: number, milliseconds: number): void}} mosaic @param {() => void} done Puts the player's own board back. */
export function wireShowMe(mosaic, done) {
  const form = document.querySelector("#show-me");
  if (!(form instanceof HTMLFormElement)) return;
  /** @type {Stepper | undefined} */
  let stepper;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    /** @type {{moves: string[], boards: string[][]} | undefined} */
    const solution = await post(form);
    if (!solution) return;
    const { moves, boards } = solution;
    showWalkthrough(true);
    stepper ??= new Stepper(moves.length, (step, from) => {
      if (step === from + 1) {
        const { lane, direction } = parse(moves[from]);
        mosaic.settle(boards[step], [moves[from]], lane, -direction, GLIDE_MS);
      } else {
        mosaic.draw(boards[step]);
      }
      const caption =
        step < moves.length
          ? `${step + 1}/${moves.length}: ${describe(moves[step])}`
          : gettext("Solved!");
      setText(find("#step-title"), caption);
    });
    stepper.jumpTo(0);
    stepper.play();
    find("#step-play").focus({ preventScroll: true });
  });
  find("#close-walkthrough").addEventListener("click", () => {
    stepper?.jumpTo(stepper.step);
    showWalkthrough(false);
    done();
  });
}

/** @param {boolean} shown */
function showWalkthrough(shown) {
  find("#walkthrough").hidden = !shown;
  find("#ending").hidden = shown;
}
