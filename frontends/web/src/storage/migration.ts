// Work of version 1. It is copied, and again if an older copy of the site changes it, and is never deleted.

import { keysUnder, load, newId, note } from "./local";

const OLD = "cgt/1/";

const digest = (text: string): number =>
  [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)!) | 0, text.length);

function saveDocument(kind: string, value: unknown, time = Date.now()): boolean {
  const id = newId();
  return note(`${kind}/${id}`, { id, name: "", time, value });
}

/** Says whether all of it is kept. */
function copy(key: string, value: unknown): boolean {
  if (key === "boards") return saveDocument("boards", { setups: value, program: "" });
  if (key === "lesson") return note("lesson", value);
  if (key === "solved") return (value as string[]).every((it) => note(`solved/${it}`, true));
  const { text, time } = value as { text?: string; time: number };
  return !text?.trim() || saveDocument("program", text, time);
}

export function migrate(): void {
  for (const key of keysUnder("", OLD)) {
    const value = load(key, OLD);
    if (!value) continue;
    const stamp = digest(JSON.stringify(value));
    if (load(`migrated/${key}`) !== stamp && copy(key, value)) note(`migrated/${key}`, stamp);
  }
}
