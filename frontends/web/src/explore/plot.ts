// The picture of a thermograph. Floating point only places things: every label is exact.

import { type Child, h, svg } from "../common/dom";
import { type Player, PLAYERS, type Point } from "../engine/protocol";

/** All its numbers are texts, and its lists rise. */
export type Thermograph = Record<Player, [t: string, stop: string][]> & {
  /** The taxes at the corners, and one above them. */
  heights: string[];
  stops: string[];
  mean: string;
  temperature: string | null;
  /** Each with its place among the heights, which may be a fraction. */
  taxes: [string, string][];
};

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [380, 280, 78, 34, 44, 48];
/** Labels that would be nearer than this are left out. */
const CROWDED: Point = [34, 13];

const approximate = (fraction: string): number =>
  fraction
    .split("/")
    .map(Number)
    .reduce((top, bottom) => top / bottom);

/** From 0 to 1 for each number. Where floating point cannot tell them apart, they are spaced evenly. */
function scale(numbers: string[]): [shares: number[], isTrue: boolean] {
  const values = numbers.map(approximate);
  const isTrue = values.every(
    (it, place) => Number.isFinite(it) && (place === 0 || it > values[place - 1]),
  );
  const places = isTrue ? values : [...values.keys()];
  return [
    places.map((it) => (places.length > 1 ? (it - places[0]) / (places.at(-1)! - places[0]) : 0.5)),
    isTrue,
  ];
}

export function plot(thermograph: Thermograph): { picture: Child; showLevel(step: number): void } {
  const { heights, stops, mean, temperature, taxes } = thermograph;
  const [[across, isTrueAcross], [up, isTrueUp]] = [scale(stops), scale(heights)];
  // Positive stops are on the left, as in the books.
  const x = (stop: string): number =>
    WIDTH - RIGHT - across[stops.indexOf(stop)] * (WIDTH - LEFT - RIGHT - 24);
  const level = (share: number): number => HEIGHT - BOTTOM - share * (HEIGHT - BOTTOM - TOP);
  const y = (t: string): number => level(up[heights.indexOf(t)]);
  const label = ([x, y]: Point, text: string, name = ""): SVGElement =>
    svg("text", { x, y, class: name }, text.replaceAll("*omega", "ω").replaceAll("omega", "ω"));
  const spaced = (all: string[], at: (it: string) => number, gap: number): string[] =>
    all.reduce<string[]>(
      (kept, it) =>
        kept.every((other) => Math.abs(at(other) - at(it)) >= gap) ? [...kept, it] : kept,
      [],
    );
  const wall = (player: Player): SVGElement =>
    svg("path", {
      d: `M${thermograph[player].map(([t, stop]) => [x(stop), y(t)]).join("L")}V${TOP}`,
      class: `wall-${player.toLowerCase()}`,
    });
  const line = svg("path", { class: "level" });
  const summary = `mean ${mean}${temperature === null ? "" : `, temperature ${temperature}`}`;
  const picture = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `thermograph: ${summary}`,
    },
    svg("path", { d: `M${LEFT},${TOP - 10}V${HEIGHT - BOTTOM}H${WIDTH - 10}`, class: "axis" }),
    label([LEFT, TOP - 18], "tax"),
    label([(LEFT + WIDTH) / 2, HEIGHT - 8], "value, with Left's gain to the left"),
    spaced(heights.slice(0, -1).reverse(), y, CROWDED[1]).map((t) =>
      label([LEFT - 6, y(t) + 4], t, "end"),
    ),
    spaced([...PLAYERS.map((it) => thermograph[it][0][1]), mean, ...stops], x, CROWDED[0]).map(
      (stop) => label([x(stop), HEIGHT - BOTTOM + 17], stop),
    ),
    PLAYERS.map(wall),
    label([Math.max(LEFT + 60, Math.min(x(mean), WIDTH - 50)), TOP - 8], `mean ${mean}`, "strong"),
    line,
  );
  const showLevel = (step: number): void => {
    const place = approximate(taxes[step][1]);
    const [below, above] = [up[Math.floor(place)], up[Math.ceil(place)]];
    line.setAttribute(
      "d",
      `M${LEFT},${level(below + (above - below) * (place % 1))}H${WIDTH - 10}`,
    );
  };
  const note = h(
    "p",
    { class: "key" },
    temperature === null
      ? "A number does not cool."
      : `The walls meet at the temperature, ${temperature}.`,
    !(isTrueAcross && isTrueUp) && " The picture is not to scale.",
  );
  return { picture: [picture, note], showLevel };
}
