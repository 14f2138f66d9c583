// Heaps, as rows of counters.

import type { Child } from "../common/dom";
import type { Board, Move, Point } from "../engine/protocol";
import { caption, disc, type Painter } from "./painter";

/** A longer row is continued on the next line, so that a finger can hit its counters. */
const LONGEST_LINE = 10;

/** Each row is filled up with outlines to `room` counters. */
export function drawHeaps(painter: Painter, sizes: number[], room = 0): Child {
  const perLine = painter.look.onPick && innerWidth < 600 ? LONGEST_LINE : Infinity;
  let top = 0;
  return (painter.look.rows ?? [...sizes.keys()]).map((heap, row) => {
    const size = sizes[heap];
    const [y, count] = [top, Math.max(size, room)];
    top += 1.05 + 0.8 * Math.floor(Math.max(count - 1, 0) / perLine);
    painter.include([-0.7, y]);
    const counters = Array.from({ length: count }, (_, place) => {
      const at: Point = [0.8 * (place % perLine), y + 0.8 * Math.floor(place / perLine)];
      const shapes = [
        disc(at, 0.39, "target ring"),
        disc(at, 0.29, place < size ? "counter" : "neither"),
      ];
      return painter.spot(
        `counter ${heap} ${place}`,
        `heap ${row + 1}, counter ${place + 1}`,
        at,
        shapes,
      );
    });
    return [caption([-0.85, y], String(size), "small"), counters];
  });
}

/** The order of the rows after a move. Where a row breaks, what was to the left of the clicks stays above the rest. */
export function rowsAfter(
  before: Board | null,
  { option, clicks }: Move,
  rows?: number[],
): number[] | undefined {
  const after = option.board;
  if (before?.kind !== "heaps" || after?.kind !== "heaps" || clicks.length === 0) return undefined;
  const counters = clicks[0].map((spot) => spot.split(" ").slice(1).map(Number));
  const [[heap, first], growth] = [counters[0], after.heaps.length - before.heaps.length];
  const pieces = Array.from({ length: growth + 1 }, (_, it) => heap + it);
  if (after.heaps[heap] !== first) pieces.reverse();
  return (rows ?? [...before.heaps.keys()]).flatMap((it) =>
    it === heap ? pieces : it > heap ? it + growth : it,
  );
}
