// The programs and files of Write, which a program in any section may read by name.

import type { Program } from "../engine/protocol";
import { Documents } from "./documents";

const LONGEST_TITLE = 48;

export const programs = new Documents<string>("program", (text) =>
  (text.match(/[^#\s].*/)?.[0] ?? "Empty").slice(0, LONGEST_TITLE),
);

/** A file such as `edges.csv` is kept to be read, and is not run. */
export const isData = (name: string): boolean =>
  /\.(csv|tsv|json|txt|dat|g6|col|dimacs|edges|edgelist)$/i.test(name);

export const fileName = (name: string): string =>
  isData(name) || /\.cgt$/i.test(name) ? name : `${name}.cgt`;

/** A text with every named file, if it reads any. Of two with one name, it gets the later. */
export function withFiles(text: string): Program {
  const named = /\b(use|read)\b/.test(text) ? programs.all().filter((it) => it.name) : [];
  return {
    text,
    files: Object.fromEntries(
      named.reverse().flatMap(({ name, value }) => [name, fileName(name)].map((it) => [it, value])),
    ),
  };
}
