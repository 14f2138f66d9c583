// All of one's work as a file, and back.

import { download } from "../common/transfer";
import { isSame, type Saved } from "./documents";
import { keep, keysUnder, load, newId } from "./local";

const VERSION = 2;
/** Each kind of document, with the field of its value that is a list. A program is just a text. */
const DOCUMENTS = { "program/": "", "boards/": "setups", "match/": "moves", "sheet/": "exercises" };
const KINDS = Object.keys(DOCUMENTS) as (keyof typeof DOCUMENTS)[];
const PROGRESS = ["solved/", "answer/", "moves/"];

export function downloadAll(): void {
  const keys = [...KINDS, ...PROGRESS].flatMap((start) => keysUnder(start));
  const work = Object.fromEntries(keys.map((key) => [key, load(key)]));
  download("cgt-work.json", JSON.stringify({ cgt_work: VERSION, work }, null, 1));
}

export const isBackup = (text: string): boolean =>
  /^\s*\{/.test(text) && /"cgt_work"\s*:/.test(text);

function read(text: string): Record<string, unknown> {
  let file;
  try {
    file = JSON.parse(text) as {
      cgt_work: number;
      work?: Record<string, Saved<Record<string, unknown>> | null>;
    };
  } catch (cause) {
    throw new Error(`This file of work is damaged: ${(cause as Error).message}`, { cause });
  }
  if (file.cgt_work > VERSION)
    throw new Error("This file was made by a later version of the playground.");
  for (const [key, saved] of Object.entries(file.work ?? {})) {
    const kind = KINDS.find((it) => key.startsWith(it));
    const isWhole =
      kind === "program/"
        ? typeof saved?.value === "string"
        : kind && Array.isArray(saved?.value?.[DOCUMENTS[kind]]);
    if (kind && !(isWhole && typeof saved?.name === "string"))
      throw new Error(`This file of work is damaged at ${key}.`);
  }
  return file.work ?? {};
}

/** Adds what is missing, and writes over nothing. It gives the number of things that it added. */
export function restore(text: string): number {
  const add = ([key, value]: [string, unknown]): boolean => {
    const kind = KINDS.find((it) => key.startsWith(it));
    if (!kind) {
      const isNew = PROGRESS.some((it) => key.startsWith(it)) && load(key) === undefined;
      return isNew && (keep(key, value), true);
    }
    const [saved, id, here] = [
      value as Saved<unknown>,
      newId(),
      keysUnder(kind).flatMap((it) => load<Saved<unknown>>(it) ?? []),
    ];
    if (here.some((it) => it.name.startsWith(saved.name) && isSame(it.value, saved.value)))
      return false;
    const isTaken = saved.name && here.some((it) => it.name === saved.name);
    keep(kind + id, { ...saved, id, name: isTaken ? `${saved.name} (from a file)` : saved.name });
    return true;
  };
  return Object.entries(read(text)).filter(add).length;
}
