// A position as it is being set up by clicks, and the call that makes it. Saved boards are lists of these.

import type { NamedGame } from "../engine/protocol";
import { drawn, FIRST_PEGS, type PegEdge } from "./pegs";

export type Setup = { game: string; isNegative?: boolean } & (
  | { kind: "grid" | "strip"; rows: string[]; more?: string[] }
  | { kind: "graph"; edges: PegEdge[]; vertices: Record<string, string> }
  | { kind: "drawing" | "edges"; edges: PegEdge[] }
  /** The code of each argument. */
  | { kind: "heaps"; numbers: string[] }
  | { kind: "code"; code: string }
);
export type Of<Kind> = Setup & { kind: Kind };

/** What the controls of a board are given. */
export interface Card<Kind> {
  setup: Of<Kind>;
  game: NamedGame | undefined;
  /** Tells its controls from those of other boards. */
  key: string;
  changed(): void;
}

export const ANY_GAME: Setup = { game: "any_game", kind: "code", code: "{2 | -1}" };

/** The small position that a game declares. */
export function firstSetup({ name: game, kind, first }: NamedGame): Setup {
  const [codes, board] = [first.map((it) => it.code), first[0]?.data];
  if (kind === "Heaps") return { game, kind: "heaps", numbers: codes };
  if ((kind === "Grid" || kind === "Strip") && typeof board === "string")
    return {
      game,
      kind: kind === "Grid" ? "grid" : "strip",
      rows: board.split("|"),
      more: codes.slice(1),
    };
  const pegs = FIRST_PEGS[kind === "Drawing" ? "drawing" : "graph"];
  const edges = (Array.isArray(board) ? (board as string[][]) : []).map((it): PegEdge => [
    pegs[Number(it[0])],
    pegs[Number(it[1])],
    it[2] ?? "",
  ]);
  if (edges.length === 0 || first.length > 1 || edges.some(([a, b]) => !a || !b))
    return { game, kind: "code", code: `${game}(${codes.join(", ")})` };
  if (kind !== "Graph") return { game, kind: kind === "Drawing" ? "drawing" : "edges", edges };
  const used = pegs.filter((peg) => edges.some((edge) => edge.includes(peg)));
  return {
    game,
    kind: "graph",
    edges,
    vertices: Object.fromEntries(used.map((peg) => [peg, "."])),
  };
}

/** The first position of another game, but on the board that has been set up, if that game can be played there. */
export function keepingBoard(first: Setup, old: Setup, games: NamedGame[]): Setup {
  const [before, now] = [old, first].map((setup) => games.find((it) => it.name === setup.game));
  const isUntouched = before && call(firstSetup(before)) === call(old);
  const isAlike =
    before?.kind === now?.kind && before?.letters === now?.letters && old.kind === first.kind;
  const kept =
    isAlike && !isUntouched && ("rows" in old ? { rows: old.rows } : "edges" in old && old);
  return { ...first, ...kept, game: first.game, isNegative: old.isNegative } as Setup;
}

/** Without its sign. */
export function call(setup: Setup): string {
  if (setup.kind === "code")
    return /^\w+\([^()]*\)$/.test(setup.code) ? setup.code : `(${setup.code})`;
  if (setup.kind === "heaps") return `${setup.game}(${setup.numbers.join(", ")})`;
  if ("rows" in setup)
    return `${setup.game}(${[JSON.stringify(setup.rows.join("|")), ...(setup.more ?? [])].join(", ")})`;
  const edges = drawn(setup).edges.map(
    ({ ends, colour }) => `(${ends.join(", ")}${colour && `, "${colour}"`})`,
  );
  return `${setup.game}([${edges.join(", ")}]${setup.kind === "graph" ? `, "${Object.values(setup.vertices).join("")}"` : ""})`;
}

/** The letter that a click gives. */
export const after = (letters: string, letter: string): string =>
  letters[(letters.indexOf(letter) + 1) % letters.length];
