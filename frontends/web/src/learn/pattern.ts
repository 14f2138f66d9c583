// An exercise in which the student guesses the P-positions from a table, and the engine proves or refutes the guess.

import { type Child, h, prose } from "../common/dom";
import { showView } from "../common/result";
import { Refusal } from "../engine/errors";
import type { Session } from "../engine/session";
import type { Exercise, Verdict } from "./question";
import { condition } from "./spelling";

/** The last size in the table, for one variable and for two. */
const LAST = [14, 7];
/** None of these can ask who wins. */
const WORDS =
  "and or not div if then else true false is_even is_odd nim_sum bit_and bit_or min max abs floor ceil sqrt contains".split(
    " ",
  );

function variables({ pattern = "" }: Exercise): string[] {
  const names = pattern.split(",").map((it) => it.trim());
  if (
    names.length > LAST.length ||
    !names.every((it) => /^[a-uw-z]$/.test(it)) ||
    new Set(names).size < names.length
  )
    throw new Error(
      "A pattern has one or two variables, each a small letter other than v, as in: a, b",
    );
  return names;
}

const lambda = (exercise: Exercise, code: string): { code: string } => ({
  code: `(${variables(exercise)}) => (${code}\n)`,
});

/** The P-positions, as the engine describes them. */
export const patternOf = (session: Session, exercise: Exercise): Promise<string> =>
  session.json("game => str(p_positions(game))", lambda(exercise, exercise.game));

export async function outcomeTable(session: Session, exercise: Exercise): Promise<Child> {
  const names = variables(exercise);
  const sizes = Array.from({ length: LAST[names.length - 1] + 1 }, (_, it) => String(it));
  const code =
    names.length === 1
      ? `[[outcome(game(b)) for b in 0..${LAST[0]}]]`
      : `[[outcome(game(a, b)) for b in 0..${LAST[1]}] for a in 0..${LAST[1]}]`;
  const rows = await session.json<string[][]>(`game => ${code}`, lambda(exercise, exercise.game));
  return h(
    "table",
    { class: "outcomes" },
    h(
      "tr",
      {},
      h("th", {}, names.join(" \\ ")),
      sizes.map((it) => h("th", {}, it)),
    ),
    rows.map((row, size) =>
      h(
        "tr",
        {},
        h("th", {}, names.length > 1 ? String(size) : ""),
        row.map((it) => h("td", { class: it === "P" && "is-p" }, it)),
      ),
    ),
  );
}

export async function judgePattern(
  session: Session,
  exercise: Exercise,
  answer: string,
): Promise<Verdict> {
  const names = variables(exercise);
  const guess = condition(answer, names[0]);
  const help = prose(
    `Write a condition on ${names.join(" and ")}, such as \`${names[0]} % 4 == 1 or ${names[0]} < 3\`.`,
  );
  const stranger = guess
    .match(/[\p{L}_][\p{L}\d_]*/gu)
    ?.find((it) => !names.includes(it) && !WORDS.includes(it));
  if (stranger)
    return {
      isRight: false,
      words: [prose(`The word \`${stranger}\` cannot be used here. `), help],
    };
  const both = [exercise.game, guess].map((code) => lambda(exercise, code));
  const [sizes, loops] =
    names.length === 1 ? ["a", "for a in 0.."] : ["a, b", "for a in 0.. for b in 0.."];
  const type = await session
    .json<string>(`guess => type_of(guess(${names.map(() => "1")}))`, both[1])
    .catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  if (type !== "boolean") return { isRight: false, words: help };
  const agrees = `(outcome(game(${sizes})) == P) == guess(${sizes})`;
  const [counterexample, isLost] = await session.json<[string[], boolean] | []>(
    `(game, guess) => if all(${agrees} ${loops}) then [] else
      let [${sizes}] = first([${sizes}] ${loops} if not (${agrees})) in [[${sizes}], not guess(${sizes})]`,
    ...both,
  );
  if (counterexample) {
    const where = names.map((name, it) => `${name} = ${counterexample[it]}`).join(", ");
    return {
      isRight: false,
      words: `Not yet. It fails at ${where}, which ${isLost ? "is a P-position that your condition leaves out" : "fits your condition but is no P-position"}.`,
    };
  }
  const proof = await session.view(`(game, guess) => explain(all(${agrees} ${loops}))`, both);
  return {
    isRight: true,
    words: [
      "Correct, and proved for all sizes!",
      h("details", {}, h("summary", {}, "The machine's proof"), showView(proof)),
    ],
  };
}
