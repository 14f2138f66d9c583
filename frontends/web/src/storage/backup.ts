// All of one's work as a file, and back.

import { download } from "../common/transfer";
import { isSame, type Saved } from "./documents";
import { keep, keysUnder, load, newId } from "./local";

const VERSION = 2;
const DOCUMENTS = ["program/", "boards/", "match/", "sheet/"];
const PROGRESS = ["solved/", "answer/", "moves/"];

export function downloadAll(): void {
  const keys = [...DOCUMENTS, ...PROGRESS].flatMap((start) => keysUnder(start));
  const work = Object.fromEntries(keys.map((key) => [key, load(key)]));
  download("cgt-work.json", JSON.stringify({ cgt_work: VERSION, work }, null, 1));
}

export const isBackup = (text: string): boolean => /^\s*\{\s*"cgt_work"/.test(text);

/** Adds what is missing, and writes over nothing. It gives the number of things that it added. */
export function restore(text: string): number {
  const { cgt_work, work } = JSON.parse(text) as {
    cgt_work: number;
    work: Record<string, unknown>;
  };
  if (cgt_work > VERSION)
    throw new Error("This file was made by a later version of the playground.");
  const add = ([key, value]: [string, unknown]): boolean => {
    const kind = DOCUMENTS.find((it) => key.startsWith(it));
    if (!kind)
      return (
        PROGRESS.some((it) => key.startsWith(it)) && load(key) === undefined && keep(key, value)
      );
    const [saved, id] = [value as Saved<unknown>, newId()];
    const isCopy = (other?: Saved<unknown>): boolean =>
      other?.name === saved.name && isSame(other.value, saved.value);
    return !keysUnder(kind).some((it) => isCopy(load(it))) && keep(kind + id, { ...saved, id });
  };
  return Object.entries(work).filter(add).length;
}
