// The form for one exercise, which shows its answer, or why it has none.

import { button, codeInput, field, h, put, select } from "../common/dom";
import { errorBox } from "../common/notice";
import type { Session } from "../engine/session";
import { answerTo } from "../learn/checker";
import { outcomeTable, patternOf } from "../learn/pattern";
import type { Exercise } from "../learn/question";

/** What may be asked: the function, or `pattern` or `other`, with its name in the menu and its usual question. */
const KINDS: Record<string, [name: string, question: string]> = {
  "": ["the value", "What is the value of this position?"],
  outcome: ["the outcome", "Who wins this position?"],
  grundy: ["the Grundy value", "What is the Grundy value of this position?"],
  temperature: ["the temperature", "What is the temperature of this position?"],
  mean: ["the mean", "What is the mean of this position?"],
  atomic_weight: ["the atomic weight", "What is the atomic weight of this position?"],
  birthday: ["the birthday", "On which day is the value of this position born?"],
  misere_outcome: ["the misère outcome", "Who wins this position in misère play?"],
  pattern: ["a pattern, to be proved", "For which sizes does the player who starts lose?"],
  other: ["a function of my own", ""],
};

export const newExercise = (): Exercise => ({ question: KINDS[""][1], game: "domineering(2, 3)" });

export class QuestionForm {
  readonly element: HTMLElement;
  readonly #answer = h("div", { class: "answer", role: "status" });

  constructor(
    readonly exercise: Exercise,
    onEdit: () => void,
    onRemove: (() => void) | undefined,
  ) {
    const kind = select(
      Object.fromEntries(Object.entries(KINDS).map(([value, [name]]) => [value, name])),
    );
    const [question, hint, solution] = [
      h("textarea", { rows: 2 }),
      h("textarea", { rows: 1 }),
      h("textarea", { rows: 1 }),
    ];
    const [game, ask, pattern] = [codeInput(), codeInput(), codeInput()];
    const [own, variables] = [
      field("The function", ask),
      field("The one or two variables in the game, such as n, or a, b", pattern),
    ];
    const asked = exercise.ask ?? "";
    kind.value = exercise.pattern
      ? "pattern"
      : asked !== "pattern" && asked !== "other" && Object.hasOwn(KINDS, asked)
        ? asked
        : "other";
    [question.value, game.value, ask.value, pattern.value] = [
      exercise.question,
      exercise.game,
      asked,
      exercise.pattern || "n",
    ];
    [hint.value, solution.value] = [exercise.hints?.join("\n") ?? "", exercise.solution ?? ""];
    const arrange = (): unknown =>
      ([own.hidden, variables.hidden] = [kind.value !== "other", kind.value !== "pattern"]);
    const oninput = ({ target }: InputEvent): void => {
      if (target === kind && Object.values(KINDS).some(([, usual]) => usual === question.value))
        question.value = KINDS[kind.value][1];
      arrange();
      Object.assign(exercise, {
        question: question.value,
        game: game.value,
        ask: kind.value === "other" ? ask.value.trim() : kind.value === "pattern" ? "" : kind.value,
        pattern: kind.value === "pattern" ? pattern.value || "n" : "",
        hints: hint.value.split("\n").filter((it) => it.trim()),
        solution: solution.value,
      });
      onEdit();
    };
    arrange();
    this.element = h(
      "div",
      { class: "sheet stack", oninput },
      h("div", { class: "row" }, field("Game", game), field("Ask for", kind)),
      own,
      variables,
      field("Question", question),
      h(
        "details",
        { open: Boolean(hint.value || solution.value) },
        h("summary", {}, "Hints and a solution"),
        field("Hints, one on each line", hint),
        field("Worked solution", solution),
      ),
      this.#answer,
      onRemove && button("Remove this question", onRemove, { class: "quiet" }),
    );
  }

  /** Says whether the exercise has an answer. It shows nothing if `isCurrent` no longer holds. */
  async solve(session: Session, isCurrent: () => boolean): Promise<boolean> {
    const { exercise } = this;
    put(this.#answer, h("small", {}, "Working…"));
    try {
      if (!exercise.game.trim()) throw new Error("The game is missing.");
      if (!exercise.question.trim()) throw new Error("The question is missing.");
      if (exercise.pattern) await outcomeTable(session, exercise);
      const [type, text] = exercise.pattern
        ? ["", await patternOf(session, exercise)]
        : await answerTo(session, exercise);
      if (type === "function" || type === "nothing")
        throw new Error(`The answer is of the type “${type}”, which a student cannot type.`);
      if (exercise.pattern && text.includes("automaton"))
        throw new Error(
          "The P-positions were found, but no short condition for them, so a student could hardly give one.",
        );
      if (isCurrent()) put(this.#answer, "The answer is ", h("code", {}, text));
      return true;
    } catch (error) {
      if (isCurrent()) put(this.#answer, errorBox((error as Error).message));
      return false;
    }
  }
}
