// A graph, or a drawing that stands on the ground.

import { type Child, svg } from "../common/dom";
import type { Edge, Network, Point, Vertex } from "../engine/protocol";
import { type Arc, handles, type Layout, pathOf } from "./layout";
import { caption, disc, type Painter, stroke } from "./painter";

/** By whether Left may use a vertex, and then whether Right may. */
const ACCESS = ["neither", "only-right", "only-left", "both"];
const WORDS = ["out of play", "only for Right", "only for Left", "free"];

export function drawNetwork(painter: Painter, board: Network, layout: Layout): Child {
  painter.include(...layout.extent);
  const middles = handles(layout.arcs);
  const edges = board.edges.map((edge, place) =>
    drawEdge(painter, board, edge, place, layout.arcs[place], middles[place]),
  );
  if (board.kind === "graph")
    return [edges, board.vertices.map((it, place) => drawVertex(painter, it, place, layout))];
  const xs = layout.extent.length > 0 ? layout.extent.map(([x]) => x) : [0];
  const [left, right] = [Math.min(...xs) - 0.45, Math.max(...xs) + 0.45];
  painter.include([left + 0.4, 0], [right - 0.4, 0]);
  const joints = layout.arcs.flatMap((arc) => arc.line).map((at) => disc(at, 0.1, "both joint"));
  return [svg("path", { d: `M${left},0H${right}`, class: "line ground" }), edges, joints];
}

function drawEdge(
  painter: Painter,
  board: Network,
  { ends, colour, label }: Edge,
  place: number,
  arc: Arc,
  middle: Point,
): Child {
  const [d, [from, to]] = [pathOf(arc), arc.line];
  const isOut = (name: string): boolean =>
    board.kind === "graph" &&
    board.vertices.some((it) => it.name === name && !it.access.includes(true));
  const side = colour.endsWith("blue") ? "left" : colour.endsWith("red") ? "right" : "green";
  const turn = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const words = label || (colour.includes("_") ? colour.split("_")[0] : "");
  const shapes = [
    colour ? stroke(d, side) : svg("path", { d, class: ends.some(isOut) ? "line faded" : "line" }),
    board.kind === "graph" &&
      board.isDirected &&
      svg("path", {
        d: "M-.1,-.1L.12,0L-.1,.1z",
        class: "arrow",
        transform: `translate(${middle}) rotate(${turn})`,
      }),
    words && caption([middle[0] + 0.3, middle[1] - 0.22], words, "small"),
  ];
  const [spot, { live, marks = {} }] = [`edge ${place}`, painter.look];
  const isMarked = Object.values(marks).some((it) => it?.includes(spot));
  // In a game on vertices, the keys need not pass over the edges.
  if (board.kind === "graph" && !colour && !live?.has(spot) && !isMarked) return shapes;
  const [a, b] = ends.map((end) => (board.kind === "drawing" && end === "0" ? "the ground" : end));
  const name = `${colour.replace("_", " ")} edge from ${a} to ${b}`.trim();
  return painter.spot(
    spot,
    name,
    middle,
    svg("path", { d, class: "target halo" }),
    disc(middle, 0.22, "reach"),
    shapes,
  );
}

function drawVertex(
  painter: Painter,
  { name, text, access }: Vertex,
  place: number,
  layout: Layout,
): Child {
  const [at, spot, state] = [
    layout.vertices[name],
    `vertex ${place}`,
    2 * Number(access[0]) + Number(access[1]),
  ];
  const mover =
    state === 0
      ? painter.look.covers?.findLast(([, spots]) => spots.includes(spot))?.[0]
      : undefined;
  const style = mover?.toLowerCase() ?? ACCESS[state];
  return painter.spot(
    spot,
    `vertex ${text}, ${mover ? `taken by ${mover}` : WORDS[state]}`,
    at,
    disc(at, 0.5, "target ring"),
    style.startsWith("only") && disc(at, 0.39, style),
    disc(at, mover ? 0.36 : 0.28, style.startsWith("only") ? "both" : `${style} vertex`),
    caption(at, text, `small on-${style}`),
  );
}
