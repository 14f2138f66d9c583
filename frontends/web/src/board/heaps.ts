// Heaps, as rows of counters.

import type { Child } from "../common/dom";
import type { Point } from "../engine/protocol";
import { caption, disc, type Painter } from "./painter";

/** A longer row is continued on the next line, so that a finger can hit its counters. */
const LONGEST_LINE = 10;

/** Each row is filled up with outlines to `room` counters. */
export function drawHeaps(painter: Painter, sizes: number[], room = 0): Child {
  const perLine = painter.look.onPick && innerWidth < 600 ? LONGEST_LINE : Infinity;
  let top = 0;
  return sizes.map((size, heap) => {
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
        `heap ${heap + 1}, counter ${place + 1}`,
        at,
        shapes,
      );
    });
    return [caption([-0.85, y], String(size), "small"), counters];
  });
}
