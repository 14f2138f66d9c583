// An exercise as a lesson or a link gives it, and the verdict on an answer.

import type { Child } from "../common/dom";
import type { Argument, Player } from "../engine/protocol";
import type { Session } from "../engine/session";

export interface Exercise {
  question: string;
  game: string;
  /** A function of the game. Without one, the value is asked for. */
  ask?: string;
  /** The variables in the game, such as `a, b`, if its P-positions are asked for. */
  pattern?: string;
  /** Definitions. */
  program?: string;
  hints?: string[];
  solution?: string;
}

export interface Verdict {
  isRight: boolean;
  words: Child;
  /** A wrong value, and a player who wins its difference with the game by starting. */
  refutation?: { given: string; winner: Player };
}

/** What a student's progress is kept under. */
export const identity = ({ ask, pattern, game, program }: Exercise): string =>
  `${pattern ? "pattern" : ask || "value"} ${game}${program ? `\n${program}` : ""}`;

export const RIGHT: Verdict = { isRight: true, words: "Correct!" };
export const WRONG: Verdict = { isRight: false, words: "Not yet. Try again." };

/** Calls a function of the right answer, and of some more arguments. */
export function onAnswer<T>(
  session: Session,
  { game, ask }: Exercise,
  code: string,
  ...more: Argument[]
): Promise<T> {
  const names = more.map((_, it) => `, x${it}`).join("");
  return session.json(
    `(g, ask${names}) => (${code})(${ask ? "ask" : "canonical"}(g)${names})`,
    { code: game },
    { code: ask || "()" },
    ...more,
  );
}
