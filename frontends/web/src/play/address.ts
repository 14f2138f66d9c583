// A match as a link.

import type { Layout } from "../board/layout";
import { type Link, readData } from "../common/link";
import type { Terms } from "../match/match";

export interface Played {
  terms: Terms;
  moves: string[];
}

export function linkOf({
  terms: { game, program, side, first, isMisere, layouts },
  moves,
}: Played): Link {
  return {
    play: game,
    program,
    side,
    first,
    ending: isMisere ? "misere" : "",
    layouts: layouts.length > 0 ? JSON.stringify(layouts) : "",
    moves: moves.join("\n"),
  };
}

export function matchOf({
  play,
  program = "",
  side,
  first,
  ending,
  layouts,
  moves,
}: Link): Played | undefined {
  if (!play) return undefined;
  const terms: Terms = {
    game: play,
    program,
    side: side === "Right" || side === "both" ? side : "Left",
    first: first === "Right" ? "Right" : "Left",
    isMisere: ending === "misere",
    layouts: layouts ? (readData(layouts) as Layout[]) : [],
  };
  return { terms, moves: moves ? moves.split("\n") : [] };
}
