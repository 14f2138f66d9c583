// A position as it is being set up by clicks, and the call that makes it. Saved boards are lists of these.

import { drawBoard } from "./board";
import { button, type Child, codeInput, field, h } from "./dom";
import type { Layout } from "./layout";
import type { Edge, Graph, NamedGame } from "./protocol";

export type Setup = { game: string; isNegative?: boolean } & (
  | { kind: "grid" | "strip"; rows: string[]; letters: string; more?: string[] }
  | { kind: "graph"; edges: Edge[]; vertices: Record<string, string>; letters: string }
  | { kind: "drawing"; edges: Edge[] }
  | { kind: "code"; code: string }
);
type Of<Kind> = Setup & { kind: Kind };

const LONGEST_SIDE = { grid: 9, strip: 14 };
const [COLUMNS, ROWS] = [5, 4];

/** A peg is named by its column and its row from the bottom, as in b2. In Hackenbush row 1 is the ground. */
const PEGS: Layout = new Map(
  Array.from({ length: COLUMNS * ROWS }, (_, it) => {
    const [column, row] = [it % COLUMNS, Math.floor(it / COLUMNS)];
    return [`${"abcde"[column]}${row + 1}`, [1.2 * column, -1.2 * row]];
  }),
);

/** Where the vertices of a first position go, by their numbers. */
const FIRST_PEGS = {
  Graph: ["b2", "c3", "c4", "d2", "a3", "e3"],
  Drawing: ["c1", "c2", "b3", "d3", "d4", "b4"],
};

/** The first position that a game declares, from the values of its arguments, whose numbers are strings. */
export function firstSetup(
  { name: game, kind, letters, first }: NamedGame,
  [board, ...more]: [string | string[][], ...string[]],
): Setup {
  if ((kind === "Grid" || kind === "Strip") && typeof board === "string")
    return {
      game,
      kind: kind === "Grid" ? "grid" : "strip",
      letters,
      rows: board.split("|"),
      more,
    };
  if ((kind === "Graph" || kind === "Drawing") && typeof board !== "string") {
    const peg = (vertex: string): string => FIRST_PEGS[kind][Number(vertex)];
    const edges = board.map(([a, b, colour = ""]): Edge => [peg(a), peg(b), colour]);
    if (kind === "Drawing") return { game, kind: "drawing", edges };
    const pegs = FIRST_PEGS.Graph.filter((it) => edges.some((edge) => edge.includes(it)));
    const vertices = Object.fromEntries(pegs.map((it) => [it, "."]));
    return { game, kind: "graph", letters, edges, vertices };
  }
  return { game, kind: "code", code: `${game}(${first})` };
}

/** The edges that are joined to the ground. The others are still being drawn. */
function standing(edges: Edge[]): Edge[] {
  const reached = new Set([...PEGS.keys()].filter((it) => it[1] === "1"));
  for (const peg of reached)
    for (const [a, b] of edges) if (a === peg || b === peg) reached.add(a).add(b);
  return edges.filter(([a]) => reached.has(a));
}

export function call(setup: Setup): string {
  if (setup.kind === "code")
    return /^\w+\([^()]*\)$/.test(setup.code) ? setup.code : `(${setup.code})`;
  if ("rows" in setup)
    return `${setup.game}(${[`"${setup.rows.join("|")}"`, ...(setup.more ?? [])].join(", ")})`;
  const drawn = setup.kind === "graph" ? setup.edges : standing(setup.edges);
  const pegs =
    setup.kind === "graph"
      ? Object.keys(setup.vertices)
      : ["ground", ...new Set(drawn.flatMap(([a, b]) => [a, b]).filter((it) => it[1] !== "1"))];
  const edges = drawn.map(
    ([a, b, colour]) =>
      `(${[a, b].map((it) => Math.max(pegs.indexOf(it), 0)).join(", ")}${colour && `, "${colour}"`})`,
  );
  return `${setup.game}([${edges.join(", ")}]${setup.kind === "graph" ? `, "${Object.values(setup.vertices).join("")}"` : ""})`;
}

/** What the next click does, and the peg that the last one chose. */
const hands = new WeakMap<Setup, { tool: string; peg?: string }>();
const after = (letters: string, letter: string): string =>
  letters[(letters.indexOf(letter) + 1) % letters.length];

function cells(setup: Of<"grid" | "strip">, key: string, changed: () => void): Child {
  const { rows, letters, kind } = setup;
  const [width, blank] = [rows[0].length, letters.includes(".") ? "." : letters.at(-1)!];
  const onPick = (spot: string): void => {
    const [row, column] = [Math.floor(Number(spot) / width), Number(spot) % width];
    rows[row] = [...rows[row]].with(column, after(letters, rows[row][column])).join("");
    changed();
  };
  const resize = (height: number, width: number): void => {
    setup.rows = Array.from({ length: height }, (_, row) =>
      (rows[row] ?? "").padEnd(width, blank).slice(0, width),
    );
    changed();
  };
  const stepper = (name: string, count: number, set: (count: number) => void): HTMLElement =>
    h(
      "span",
      { class: "stepper" },
      button("−", () => set(count - 1), {
        "aria-label": `Fewer ${name}`,
        "data-key": `${key} fewer ${name}`,
        disabled: count <= 1,
      }),
      name,
      button("+", () => set(count + 1), {
        "aria-label": `More ${name}`,
        "data-key": `${key} more ${name}`,
        disabled: count >= LONGEST_SIDE[kind],
      }),
    );
  return [
    drawBoard({ kind: "grid", width, cells: rows.join("") }, call(setup), { key, onPick }),
    h(
      "div",
      { class: "row" },
      kind === "grid" && stepper("rows", rows.length, (it) => resize(it, width)),
      stepper(kind === "grid" ? "columns" : "cells", width, (it) => resize(rows.length, it)),
    ),
    h("small", {}, "Click a cell to change it."),
  ];
}

function pegboard(setup: Of<"graph" | "drawing">, key: string, changed: () => void): Child {
  const tools =
    setup.kind === "graph" ? ["edge", "mark", "erase"] : ["blue", "red", "green", "erase"];
  if (!hands.has(setup)) hands.set(setup, { tool: tools[0] });
  const hand = hands.get(setup)!;
  const vertices = setup.kind === "graph" ? setup.vertices : {};
  const onPick = (peg: string): void => {
    const [first, colour] = [hand.peg, setup.kind === "graph" ? "" : hand.tool];
    hand.peg = undefined;
    if (hand.tool === "erase") {
      setup.edges = setup.edges.filter((edge) => !edge.includes(peg));
      delete vertices[peg];
    } else if (hand.tool === "mark" && setup.kind === "graph") {
      vertices[peg] = peg in vertices ? after(setup.letters, vertices[peg]) : ".";
    } else if (!first) {
      hand.peg = peg;
    } else if (first !== peg) {
      const old = setup.edges.find((edge) => edge.includes(first) && edge.includes(peg));
      setup.edges = setup.edges.filter((edge) => edge !== old);
      if (old?.[2] !== colour) setup.edges.push([first, peg, colour]);
      [first, peg].forEach((end) => (vertices[end] ??= "."));
    }
    changed();
  };
  const names = Object.keys(vertices);
  const graph: Graph = {
    kind: "graph",
    names: names.map((_, it) => String(it)),
    access: names.map((it) => [".l".includes(vertices[it]), ".r".includes(vertices[it])]),
    edges: setup.edges.map(([a, b]) => [names.indexOf(a), names.indexOf(b)]),
    edgeLabels: [],
    isDirected: false,
    places: [],
  };
  const layout: Layout = new Map([
    ...PEGS,
    ...names.map((peg, it) => [String(it), PEGS.get(peg)!] as const),
  ]);
  const choose = (tool: string): void => {
    Object.assign(hand, { tool, peg: undefined });
    changed();
  };
  const advice = {
    erase: "Click a peg to clear it.",
    mark: "Click a vertex to change who may use it.",
  }[hand.tool];
  return [
    drawBoard(setup.kind === "graph" ? graph : setup, call(setup), {
      key,
      onPick,
      layout,
      pegs: PEGS,
      marked: new Set([hand.peg ?? ""]),
      scale: 42,
    }),
    h(
      "div",
      { class: "row" },
      tools.map((tool) =>
        button(tool, () => choose(tool), {
          class: `tool ${tool}`,
          "aria-pressed": String(tool === hand.tool),
          "data-key": `${key} ${tool}`,
        }),
      ),
    ),
    h("small", {}, advice ?? "Click two pegs to join or part them."),
  ];
}

export function controls(setup: Setup, key: string, changed: () => void): Child {
  if ("rows" in setup) return cells(setup, key, changed);
  if (setup.kind !== "code") return pegboard(setup, key, changed);
  const onchange = (): void => {
    setup.code = input.value;
    // The field must have finished losing the focus before it is replaced.
    setTimeout(changed);
  };
  const input = codeInput({ value: setup.code, "data-key": `${key} code`, onchange });
  return field("Type a game, and press Enter", input);
}
