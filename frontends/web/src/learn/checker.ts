// Judging an answer, by the type of the right one.

import type { Session } from "../engine/session";
import { type Exercise, onAnswer, RIGHT, type Verdict, WRONG } from "./question";
import { bare, outcome, withoutPowers } from "./spelling";
import { judgeValue } from "./value";

/** The type of the right answer, and its text. */
export const answerTo = (
  session: Session,
  exercise: Exercise,
): Promise<[type: string, text: string]> =>
  onAnswer(session, exercise, "wanted => [type_of(wanted), str(wanted)]");

export async function judge(
  session: Session,
  exercise: Exercise,
  answer: string,
): Promise<Verdict> {
  const [type, wanted] = await answerTo(session, exercise);
  const plain = (text: string): string =>
    bare(text)
      .toLowerCase()
      .replace(/^[[("]|[\])".]$/g, "");
  if (bare(answer) === bare(wanted)) return RIGHT;
  if (type === "game" || type === "number") {
    const hasArrows = /\^|v/.test(wanted.replaceAll("omega^", ""));
    return judgeValue(session, exercise, hasArrows ? answer : withoutPowers(answer), wanted);
  }
  if (plain(answer) === plain(wanted)) return RIGHT;
  if (type === "boolean")
    return { yes: "true", y: "true", no: "false", n: "false" }[plain(answer)] === wanted
      ? RIGHT
      : WRONG;
  if (type !== "outcome") return WRONG;
  const letter = outcome(answer);
  if (!letter)
    return {
      isRight: false,
      words: "Answer L, R, N or P, or say who wins: Left, Right, the first player or the second.",
    };
  return letter === wanted ? RIGHT : WRONG;
}
