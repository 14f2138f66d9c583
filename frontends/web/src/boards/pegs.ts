// Graphs and drawings on a board of pegs. A peg is named by its column and its row from the bottom, as in b2.

import { layOut, type Layout } from "../board/layout";
import type { Edge, Point } from "../engine/protocol";
import type { Of } from "./setup";

export type PegEdge = [peg: string, peg: string, colour: string];
export type OnPegs = Of<"graph" | "drawing" | "edges">;

const [COLUMNS, ROWS, STEP] = [5, 4, 1.25];

export const PEGS: Record<string, Point> = Object.fromEntries(
  Array.from({ length: COLUMNS * ROWS }, (_, it) => {
    const [column, row] = [it % COLUMNS, Math.floor(it / COLUMNS)];
    return [`${"abcde"[column]}${row + 1}`, [STEP * column, 0 - STEP * row]];
  }),
);

/** Where the vertices of a first position go, by their numbers. */
export const FIRST_PEGS = {
  graph: ["b2", "c3", "c4", "d2", "a3", "e3"],
  drawing: ["c1", "c2", "b3", "d3", "d4", "b4"],
};

/** In a drawing, row 1 is the ground. */
const isGround = (peg: string): boolean => peg[1] === "1";

/** The edges that are joined to the ground. The others are still being drawn. */
export function standing(links: PegEdge[]): PegEdge[] {
  const reached = new Set(Object.keys(PEGS).filter(isGround));
  for (const peg of reached)
    for (const [a, b] of links) if (a === peg || b === peg) reached.add(a).add(b);
  return links.filter(([a]) => reached.has(a));
}

/** The edges that count, between numbered vertices, and where they are. */
export function drawn(setup: OnPegs): { edges: Edge[]; layout: Layout } {
  const hasGround = setup.kind === "drawing";
  const links = hasGround ? standing(setup.edges) : setup.edges;
  const ends = [...new Set(links.flatMap(([a, b]) => [a, b]))];
  const pegs =
    setup.kind === "graph"
      ? Object.keys(setup.vertices)
      : hasGround
        ? ["", ...ends.filter((it) => !isGround(it))]
        : ends;
  const number = (peg: string): number => Math.max(pegs.indexOf(peg), 0);
  const lines = links.map(([a, b]) => (number(a) <= number(b) ? [a, b] : [b, a]));
  const edges = lines.map(([a, b], it): Edge => ({
    ends: [String(number(a)), String(number(b))],
    colour: links[it][2],
    label: "",
  }));
  const vertices = Object.fromEntries(
    hasGround ? [] : pegs.map((peg, it) => [String(it), PEGS[peg]]),
  );
  return {
    edges,
    layout: layOut(
      vertices,
      edges,
      lines.map(([a, b]) => [PEGS[a], PEGS[b]]),
      hasGround,
    ),
  };
}
