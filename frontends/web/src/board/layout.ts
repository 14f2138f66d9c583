// Where the vertices and edges of a graph or a drawing go. A layout is kept from move to move, so nothing jumps.

import type { Board, Edge, Network, Part, Point, Spot } from "../engine/protocol";

export interface Arc {
  /** The names of its ends. */
  ends: [string, string];
  colour: string;
  line: [Point, Point];
  /** How far it bends, or for a loop how far it reaches. */
  bow: number;
}

export interface Layout {
  vertices: Record<string, Point>;
  /** One for each edge. */
  arcs: Arc[];
  /** What the picture always takes in. */
  extent: Point[];
}

const SPACING = { graph: 1.5, drawing: 1.2 };

export const isNetwork = (board: Board | null): board is Network =>
  board?.kind === "graph" || board?.kind === "drawing";

/** Repeated edges bow apart, and an edge bows round a vertex that is in its way, or off the ground. */
export function layOut(
  vertices: Layout["vertices"],
  edges: Edge[],
  lines: [Point, Point][],
  hasGround: boolean,
): Layout {
  const names = lines.map((line) => line.map(String).sort().join(" "));
  const points = [...Object.values(vertices), ...lines.flat()];
  const arcs = lines.map(([a, b], place): Arc => {
    const repeats = (all: string[]): number => all.filter((it) => it === names[place]).length;
    const [repeat, length] = [repeats(names.slice(0, place)), distance(a, b)];
    const isBetween = (at: Point): boolean =>
      Math.min(distance(a, at), distance(at, b)) > 0.01 &&
      distance(a, at) + distance(at, b) < length + 0.02;
    const isBlocked = points.some(isBetween) || (hasGround && a[1] === 0 && b[1] === 0);
    const bow = 0.45 * (isBlocked ? repeat + 1.2 : repeat - (repeats(names) - 1) / 2);
    const isForward = a[0] < b[0] || (a[0] === b[0] && a[1] < b[1]);
    const { ends, colour } = edges[place];
    return {
      ends,
      colour,
      line: [a, b],
      bow: length === 0 ? 1.1 + 0.4 * repeat : isForward ? bow : -bow,
    };
  });
  return { vertices, arcs, extent: [...points, ...arcs.map((arc) => pointOn(arc, 0.5))] };
}

/** The layout that the engine gives a part. A graph without one is set round a circle. */
export function firstLayout({
  board,
  places,
  lines,
}: Pick<Part, "board" | "places" | "lines">): Layout | undefined {
  if (!isNetwork(board)) return undefined;
  const scaled = ([x, y]: Point): Point => [x * SPACING[board.kind], y * SPACING[board.kind]];
  if (board.kind === "drawing")
    return (
      lines &&
      layOut(
        {},
        board.edges,
        lines.map(([a, b]) => [scaled(a), scaled(b)]),
        true,
      )
    );
  const { length } = board.vertices;
  const round = (turn: number): Point => [
    (0.4 + length / 8) * Math.sin(turn),
    -(0.4 + length / 8) * Math.cos(turn),
  ];
  const vertices = Object.fromEntries(
    board.vertices.map(({ name }, it) => [
      name,
      scaled(places?.[it] ?? round((2 * Math.PI * it) / length)),
    ]),
  );
  return layOut(
    vertices,
    board.edges,
    board.edges.map(({ ends: [a, b] }) => [vertices[a], vertices[b]]),
    false,
  );
}

/** The earlier layout on a later board, if that has no new vertex or edge. Of twin edges, the one that was clicked goes. */
export function follow(
  earlier: Layout | undefined,
  board: Board | null,
  clicked: Spot[] = [],
): Layout | undefined {
  if (!earlier || !isNetwork(board)) return undefined;
  if (
    board.kind === "graph" &&
    !board.vertices.every(({ name }) => Object.hasOwn(earlier.vertices, name))
  )
    return undefined;
  const isClicked = (place: number): number => Number(clicked.includes(`edge ${place}`));
  const left = [...earlier.arcs.keys()]
    .sort((a, b) => isClicked(a) - isClicked(b))
    .map((it) => earlier.arcs[it]);
  const arcs = board.edges.map(({ ends, colour }) => {
    const twins = left.filter((arc) => String(arc.ends) === String(ends));
    const arc = twins.find((it) => it.colour === colour) ?? twins[0];
    return arc && left.splice(left.indexOf(arc), 1)[0];
  });
  return arcs.every(Boolean) ? { ...earlier, arcs } : undefined;
}

/** The path of an edge. */
export function pathOf(arc: Arc): string {
  const [[a, b], { bow }] = [arc.line, arc];
  return distance(a, b) === 0
    ? `M${a}c${-0.8 * bow},${-bow} ${0.8 * bow},${-bow} 0,0`
    : `M${a}Q${pointOn({ ...arc, bow: 2 * bow }, 0.5)} ${b}`;
}

/** The point at this share of the way along an edge. For a loop it is the top. */
function pointOn({ line: [a, b], bow }: Arc, share: number): Point {
  const [dx, dy, length] = [b[0] - a[0], b[1] - a[1], distance(a, b)];
  if (length === 0) return [a[0], a[1] - 0.75 * bow];
  const aside = (4 * share * (1 - share) * bow) / length;
  return [a[0] + share * dx + aside * dy, a[1] + share * dy - aside * dx];
}

/** A point of each edge to click on: the middle, unless another edge crosses there. */
export function handles(arcs: Arc[]): Point[] {
  const samples = arcs.map((arc) => Array.from({ length: 11 }, (_, it) => pointOn(arc, it / 10)));
  return samples.map((own) => {
    const isClear = (at: Point): boolean =>
      samples.every((other) => other === own || other.every((it) => distance(at, it) > 0.3));
    return [5, 4, 6, 3, 7].map((it) => own[it]).find(isClear) ?? own[4];
  });
}

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
