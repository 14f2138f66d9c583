// A teacher's exercises, with the rules that they share, and the link that holds them.

import { type Link, readData } from "../common/link";
import type { Exercise } from "../learn/question";

export interface Sheet {
  title: string;
  program: string;
  exercises: Exercise[];
}

/** A sheet from a link of any version. `question` is the field that holds the question of a single exercise. */
export function sheetOf(link: Link, question?: string): Sheet | undefined {
  const text = (it: unknown): string => (typeof it === "string" ? it : "");
  const { program = "", game, ask } = link;
  if (link.sheet === undefined)
    return game === undefined
      ? undefined
      : { title: "", program, exercises: [{ question: text(question), game, ask }] };
  const data = readData(link.sheet) as Partial<Sheet> | null;
  if (!Array.isArray(data?.exercises)) throw new Error("This link holds no exercises.");
  const exercises = data.exercises.map((it) => ({
    question: text(it?.question),
    game: text(it?.game),
    ask: text(it?.ask),
    pattern: text(it?.pattern),
    hints: Array.isArray(it?.hints) ? it.hints.map(text) : [],
    solution: text(it?.solution),
  }));
  return {
    title: text(data.title),
    program: [text(data.program), program].filter(Boolean).join("\n"),
    exercises,
  };
}

const isEmpty = (it: unknown): boolean => it === "" || (Array.isArray(it) && it.length === 0);

export const linkOf = (sheet: Sheet): Link => ({
  sheet: JSON.stringify(sheet, (_, it) => (isEmpty(it) ? undefined : it)),
});
