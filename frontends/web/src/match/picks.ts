// Which moves the clicks so far may be the start of.

import type { Move, Spot } from "../engine/protocol";

/** The spots that may be clicked next for a move: none if it is complete, and undefined if the clicks are not its own. */
function rest({ clicks }: Move, picked: Spot[]): Spot[] | undefined {
  const groups = clicks.map((group) => [...group]);
  for (const spot of picked) {
    if (!groups[0]?.includes(spot)) return undefined;
    groups[0].splice(groups[0].indexOf(spot), 1);
    if (groups[0].length === 0) groups.shift();
  }
  return groups[0] ?? [];
}

export class Picks {
  constructor(
    readonly moves: Move[],
    readonly part = -1,
    readonly spots: Spot[] = [],
  ) {}

  /** The spots of a part on which a move can start. */
  starts(part: number): Set<Spot> {
    return new Set(
      this.moves.flatMap((move) => (move.part === part ? (move.clicks[0] ?? []) : [])),
    );
  }

  /** The spots that go on with the clicks so far. */
  next(): Spot[] {
    return [...new Set(this.#own().flatMap((move) => rest(move, this.spots) ?? []))];
  }

  /** The moves whose clicks are complete, one for each option. */
  complete(): Move[] {
    const moves = this.#own().filter((move) => rest(move, this.spots)?.length === 0);
    return [...new Map(moves.map((move) => [JSON.stringify(move.option), move])).values()];
  }

  /** The move that has been made, if the clicks can mean nothing else. */
  made(): Move | undefined {
    const complete = this.complete();
    return complete.length === 1 && this.next().length === 0 ? complete[0] : undefined;
  }

  /** A click that does not go on with the move takes back one of its clicks, or starts another move, or drops it. */
  with(part: number, spot: Spot): Picks {
    const picked = part === this.part ? this.spots : [];
    if (picked.length > 0 && this.next().includes(spot))
      return new Picks(this.moves, part, [...picked, spot]);
    if (picked.includes(spot))
      return new Picks(this.moves, part, picked.slice(0, picked.indexOf(spot)));
    return new Picks(this.moves, part, this.starts(part).has(spot) ? [spot] : []);
  }

  #own(): Move[] {
    return this.spots.length > 0 ? this.moves.filter((move) => move.part === this.part) : [];
  }
}
