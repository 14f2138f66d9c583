// The controls for a graph or a drawing.

import { layOut } from "../board/layout";
import { drawNetwork } from "../board/network";
import { disc, Painter } from "../board/painter";
import { button, type Child, h } from "../common/dom";
import type { Edge, Network, Vertex } from "../engine/protocol";
import { type PegEdge, type OnPegs, PEGS, standing } from "./pegs";
import { after, call, type Card } from "./setup";

const ADVICE: Record<string, string | undefined> = {
  erase: "Click a peg to clear it.",
  mark: "Click a vertex to change who may use it.",
};
const SWAPPED: Record<string, string | undefined> = { blue: "red", red: "blue" };

/** What the next click does, and the peg that the last one chose. */
const hands = new WeakMap<OnPegs, { tool: string; peg?: string }>();

export function pegboard(card: Card<OnPegs["kind"]>): Child {
  const { setup, key, changed } = card;
  const tools =
    setup.kind === "graph" ? ["edge", "mark", "erase"] : ["blue", "red", "green", "erase"];
  if (!hands.has(setup)) hands.set(setup, { tool: tools[0] });
  const hand = hands.get(setup)!;
  const choose = (tool: string): void => {
    Object.assign(hand, { tool, peg: undefined });
    changed();
  };
  const tool = (name: string): HTMLElement =>
    button(name, () => choose(name), {
      class: `tool ${name}`,
      "aria-pressed": String(name === hand.tool),
      "data-key": `${key} ${name}`,
    });
  const isLoose = setup.kind === "drawing" && standing(setup.edges).length < setup.edges.length;
  return [
    picture(card, hand.peg, (peg) => (pick(card, peg), changed())),
    h("div", { class: "row" }, tools.map(tool)),
    h(
      "small",
      {},
      ADVICE[hand.tool] ?? "Click two pegs to join or part them.",
      isLoose && " An edge counts only if it is joined to the ground.",
    ),
  ];
}

/** A negative is drawn, and edited, in the colours that its players have. */
const shown = ({ isNegative }: OnPegs, colour: string): string =>
  (isNegative && SWAPPED[colour]) || colour;

function pick({ setup, game }: Card<OnPegs["kind"]>, peg: string): void {
  const hand = hands.get(setup)!;
  const [first, vertices] = [hand.peg, setup.kind === "graph" ? setup.vertices : {}];
  const colour = setup.kind === "graph" ? "" : shown(setup, hand.tool);
  hand.peg = undefined;
  if (hand.tool === "erase") {
    setup.edges = setup.edges.filter((edge) => !edge.includes(peg));
    delete vertices[peg];
  } else if (hand.tool === "mark") {
    vertices[peg] = peg in vertices ? after(game?.letters ?? ".", vertices[peg]) : ".";
  } else if (!first) {
    hand.peg = peg;
  } else if (first !== peg) {
    const old = setup.edges.find((edge) => edge.includes(first) && edge.includes(peg));
    setup.edges = setup.edges.filter((edge) => edge !== old);
    if (old?.[2] !== colour) setup.edges.push([first, peg, colour]);
    [first, peg].forEach((end) => (vertices[end] ??= "."));
  }
}

function picture(
  { setup, game, key }: Card<OnPegs["kind"]>,
  chosen: string | undefined,
  onPick: (peg: string) => void,
): Element {
  const edges = setup.edges.map(([a, b, colour]: PegEdge): Edge => ({
    ends: [a, b],
    colour: shown(setup, colour),
    label: "",
  }));
  const letters =
    setup.kind === "graph"
      ? setup.vertices
      : Object.fromEntries(edges.flatMap((it) => it.ends).map((peg) => [peg, "."]));
  const vertices = Object.entries(letters).map(([name, letter], number): Vertex => {
    const { owner, noun } = game?.pieces[letter] ?? {};
    const [left, right] = ["Left", "Right"].map(
      (player) => noun !== "gap" && (owner ?? player) === player,
    );
    return { name, text: String(number), access: setup.isNegative ? [right, left] : [left, right] };
  });
  const hasGround = setup.kind === "drawing";
  const board: Network = hasGround
    ? { kind: "drawing", edges }
    : { kind: "graph", vertices, edges, isDirected: false };
  const places = Object.fromEntries(Object.keys(letters).map((peg) => [peg, PEGS[peg]]));
  const layout = layOut(
    places,
    edges,
    edges.map(({ ends: [a, b] }) => [PEGS[a], PEGS[b]]),
    hasGround,
  );
  layout.extent.push(...Object.values(PEGS));
  // Only the pegs take clicks.
  const painter = new Painter({
    key,
    onPick,
    marks: { picked: chosen ? [chosen] : [] },
    scale: 42,
  });
  painter.include(...layout.extent);
  return painter.finish(call(setup), [
    Object.values(PEGS).map((at) => disc(at, 0.06, "peg")),
    drawNetwork(new Painter({}), board, layout),
    Object.entries(PEGS).map(([peg, at]) =>
      painter.spot(peg, `peg ${peg}`, at, disc(at, 0.45, "target ring")),
    ),
  ]);
}
