// An exercise on the page: the question, the student's answer, hints, a match and a solution.

import { button, type Child, codeInput, field, form, h, prose, put } from "../common/dom";
import { attempt } from "../common/notice";
import { opponent } from "../engine/protocol";
import { usualTerms } from "../match/match";
import { keep, keepForTab, load, loadForTab } from "../storage/local";
import { judge } from "./checker";
import { judgePattern, outcomeTable } from "./pattern";
import { type Exercise, identity, type Verdict } from "./question";
import { embeddedMatch, openMatch, sessionFor, stillBoard } from "./widgets";

/** What a student has done on one exercise. */
interface Attempt {
  text: string;
  isChecked: boolean;
  hints: number;
  /** The match that is open. */
  match?: "game" | "difference";
}

export const isSolved = (exercise: Exercise): boolean =>
  load(`solved/${identity(exercise)}`) === true;

export class ExerciseCard {
  readonly element: HTMLElement;
  readonly #input = codeInput({ required: true });
  readonly #verdict = h("div", { class: "verdict", role: "status" });
  readonly #help = h("div", { class: "help" });
  readonly #match = h("div");
  readonly #attempt: Attempt;

  constructor(
    readonly exercise: Exercise,
    readonly onSolved?: () => void,
  ) {
    const { question, game, program, pattern } = exercise;
    this.#attempt = loadForTab(`answer/${identity(exercise)}`) ?? {
      text: "",
      isChecked: false,
      hints: 0,
    };
    this.#input.value = this.#attempt.text;
    this.#input.oninput = (): void => {
      this.#note({ text: this.#input.value, isChecked: false });
      put(this.#verdict);
    };
    const shown = pattern
      ? h("div", { class: "still" }, h("code", {}, game))
      : stillBoard(game, program);
    if (pattern)
      void attempt(shown, async () =>
        shown.append((await outcomeTable(sessionFor(program), exercise)) as Node),
      );
    const play =
      !pattern &&
      button("Play it", () => this.#open(this.#attempt.match === "game" ? undefined : "game"));
    this.element = h(
      "div",
      { class: `sheet exercise ${isSolved(exercise) ? "solved" : ""}` },
      h("p", {}, prose(question)),
      shown,
      form(
        () => this.#check(),
        field("Your answer", this.#input),
        h("button", { class: "primary" }, "Check"),
        play,
      ),
      this.#verdict,
      this.#match,
      this.#help,
    );
    this.#showHelp();
    if (this.#attempt.match === "game") this.#open("game");
    if (this.#attempt.isChecked) void this.#check();
  }

  #note(change: Partial<Attempt>): void {
    keepForTab(`answer/${identity(this.exercise)}`, Object.assign(this.#attempt, change));
  }

  async #check(): Promise<void> {
    const [{ exercise }, text] = [this, this.#input.value];
    if (!this.#attempt.isChecked && this.#attempt.match === "difference") this.#open(undefined);
    this.#note({ isChecked: true });
    put(this.#verdict);
    await attempt(this.#verdict, async () => {
      const verdict = await (exercise.pattern ? judgePattern : judge)(
        sessionFor(exercise.program),
        exercise,
        text,
      );
      if (text !== this.#input.value) return;
      const difference =
        verdict.refutation &&
        button("Play the difference", () => this.#open("difference", verdict), { class: "quiet" });
      put(
        this.#verdict,
        h(
          "div",
          { class: verdict.isRight ? "is-right" : "is-wrong" },
          verdict.words,
          " ",
          difference,
        ),
      );
      if (difference && this.#attempt.match === "difference") this.#open("difference", verdict);
      if (!verdict.isRight) return;
      keep(`solved/${identity(exercise)}`, true);
      this.element.classList.add("solved");
      this.onSolved?.();
    });
  }

  #open(match: Attempt["match"], verdict?: Verdict): void {
    const { game, program } = this.exercise;
    this.#note({ match });
    put(
      this.#match,
      match === "game"
        ? openMatch(usualTerms(game, program))
        : verdict?.refutation && this.#difference(verdict.refutation),
    );
  }

  #difference({ given, winner }: NonNullable<Verdict["refutation"]>): Child {
    const { game, program } = this.exercise;
    const terms = {
      ...usualTerms(`(${game}) - (${given})`, program),
      side: opponent(winner),
      first: winner,
    };
    const [more, less] = winner === "Left" ? ["Left", "Right"] : ["Right", "Left"];
    const lost = `You moved second, and no play could have saved you. So the difference is not 0, and the game is not ${given}: ${more} can get more out of it than that, or ${less} less.`;
    return [
      h(
        "p",
        {},
        `Here is the game, minus ${given}. Two games are equal just when the second player wins their difference.`,
      ),
      embeddedMatch(terms, { lost }),
    ];
  }

  #showHelp(): void {
    const [{ hints = [], solution }, { hints: seen }] = [this.exercise, this.#attempt];
    const more = (): void => (this.#note({ hints: seen + 1 }), this.#showHelp());
    put(
      this.#help,
      hints.slice(0, seen).map((hint) => h("p", { class: "hint" }, prose(hint))),
      seen < hints.length &&
        button(seen > 0 ? "Another hint" : "Show a hint", more, { class: "quiet" }),
      solution &&
        h("details", {}, h("summary", {}, "Worked solution"), h("p", {}, prose(solution))),
    );
  }
}
