// The controls for a grid or a strip.

import { drawOption } from "../board";
import { nameOf } from "../board/pieces";
import { type Child, h } from "../common/dom";
import { opponent, type Pieces } from "../engine/protocol";
import { argument } from "./argument";
import { after, call, type Card } from "./setup";
import { stepper } from "./stepper";

const LONGEST_SIDE = { grid: 10, strip: 14 };

const negated = (pieces: Pieces): Pieces =>
  Object.fromEntries(
    Object.entries(pieces).map(([letter, it]) => [
      letter,
      { ...it!, owner: it!.owner && opponent(it!.owner) },
    ]),
  );

export function cells({ setup, game, key, changed }: Card<"grid" | "strip">): Child {
  const { kind, isNegative, more = [] } = setup;
  const [letters, own] = [game?.letters ?? ".", game?.pieces ?? {}];
  const [width, blank] = [
    Math.max(...setup.rows.map((row) => row.length)),
    letters.includes(".") ? "." : letters.at(-1)!,
  ];
  const [rows, pieces] = [
    setup.rows.map((row) => row.padEnd(width, blank)),
    isNegative ? negated(own) : own,
  ];
  const onPick = (spot: string): void => {
    const cell = Number(spot.slice(5));
    const [row, column] = [Math.floor(cell / width), cell % width];
    setup.rows = rows.with(
      row,
      [...rows[row]].with(column, after(letters, rows[row][column])).join(""),
    );
    changed();
  };
  const resize = (height: number, width: number): void => {
    setup.rows = Array.from({ length: height }, (_, row) =>
      (rows[row] ?? "").padEnd(width, blank).slice(0, width),
    );
    changed();
  };
  const range: [number, number] = [1, LONGEST_SIDE[kind]];
  return [
    drawOption(
      { text: call(setup), board: { kind: "grid", width, cells: rows.join("") } },
      { key, onPick, pieces },
    ),
    h(
      "div",
      { class: "row" },
      kind === "grid" && stepper(key, "rows", rows.length, range, (it) => resize(it, width)),
      stepper(key, kind === "grid" ? "columns" : "cells", width, range, (it) =>
        resize(rows.length, it),
      ),
    ),
    more.map((_, place) =>
      argument(
        game?.parameters[place + 1] ?? "argument",
        more[place],
        `${key} ${place}`,
        (code) => (more[place] = code),
        changed,
      ),
    ),
    h(
      "small",
      {},
      `Click a cell to change it: ${[...letters].map((it) => nameOf(it, pieces[it])).join(", ")}.`,
    ),
  ];
}
