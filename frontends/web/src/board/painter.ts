// The frame of a board's picture, and the spots in it that take clicks and keys. Lengths are in cells.

import { type Child, svg } from "../common/dom";
import type { Pieces, Player, Point, Spot } from "../engine/protocol";
import type { Layout } from "./layout";

export interface Look {
  /** The pixels in one cell. */
  scale?: number;
  pieces?: Pieces;
  layout?: Layout;
  /** The heaps from top to bottom, if that is not their own order. */
  rows?: number[];
  hasCoordinates?: boolean;
  /** The spots of each move so far that stay marked as its player's. */
  covers?: [Player, Spot[]][];
  /** Spots to light up, under the names of their styles. */
  marks?: Record<string, Spot[] | undefined>;
  /** The spots that can be picked now. Without it, all can. */
  live?: Set<Spot>;
  /** Tells this board's spots from those of others. */
  key?: string;
  onPick?: (spot: Spot) => void;
  /** The pointer or the focus has come to a spot, or has left. */
  onHover?: (spot?: Spot) => void;
}

const STEPS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MARGIN = 0.55;

export const disc = ([cx, cy]: Point, r: number, name: string): SVGElement =>
  svg("circle", { cx, cy, r, class: name });

export const caption = ([x, y]: Point, text: string, name = ""): SVGElement =>
  svg("text", { x, y, class: name }, text);

/** A line that is solid for Left, hollow for Right, and dotted for both. */
export const stroke = (d: string, name: string): SVGElement =>
  svg("g", { class: `stroke ${name}` }, svg("path", { d }), svg("path", { d, class: "core" }));

export class Painter {
  readonly #corners: Point[] = [];
  readonly #spots: [SVGElement, Point][] = [];
  /** Where a drag of the mouse began. */
  #pressed?: Spot;

  constructor(readonly look: Look) {}

  include(...points: Point[]): void {
    this.#corners.push(...points);
  }

  spot(name: Spot, label: string, at: Point, ...shapes: Child[]): SVGElement {
    const { marks = {}, live, onPick, onHover, key } = this.look;
    const styles = Object.keys(marks).filter((style) => marks[style]?.includes(name));
    const dot = styles.includes("next") && disc(at, 0.13, "dot");
    this.include(at);
    if (!onPick) return svg("g", { class: styles.join(" ") }, shapes);
    const onkeydown = (event: KeyboardEvent): void => {
      const step = STEPS[event.key];
      if (step) this.#step(element, at, step);
      else if (event.key === "Enter" || event.key === " ") onPick(name);
      else return;
      event.preventDefault();
    };
    const onpointerup = ({ pointerType }: PointerEvent): void => {
      const from = this.#pressed;
      if (pointerType === "mouse" && live && from && from !== name && !marks.picked?.length)
        [from, name].forEach((it) => onPick(it));
    };
    const element = svg(
      "g",
      {
        class: [...styles, (live?.has(name) ?? true) ? "live" : ""].join(" "),
        role: "button",
        "aria-label": label,
        "aria-pressed": styles.includes("picked") && "true",
        "data-spot": name,
        "data-key": `${key} ${name}`,
        tabindex: "-1",
        onclick: () => onPick(name),
        onkeydown,
        onpointerdown: () => (this.#pressed = live?.has(name) ? name : undefined),
        onpointerup,
        onpointerenter: () => onHover?.(name),
        onpointerleave: () => onHover?.(),
        onfocus: () => (this.#hold(element), element.matches(":focus-visible") && onHover?.(name)),
        onblur: () => onHover?.(),
      },
      shapes,
      dot,
    );
    this.#spots.push([element, at]);
    return element;
  }

  /** Tab stops at only one spot of a board. */
  #hold(own: SVGElement): void {
    for (const [element] of this.#spots) element.tabIndex = element === own ? 0 : -1;
  }

  /** Moves the focus to the nearest spot in a direction. Where there is none, it goes on in the order of the spots. */
  #step(own: SVGElement, [x, y]: Point, [dx, dy]: Point): void {
    const ahead = ([a, b]: Point): number => (a - x) * dx + (b - y) * dy;
    const cost = (at: Point): number =>
      ahead(at) + 3 * Math.abs((at[0] - x) * dy - (at[1] - y) * dx);
    const nearest = this.#spots
      .filter(([, at]) => ahead(at) > 0.01)
      .sort((a, b) => cost(a[1]) - cost(b[1]));
    const place = this.#spots.findIndex(([element]) => element === own);
    (nearest[0] ?? (dx === 0 ? undefined : this.#spots[place + dx]))?.[0].focus();
  }

  finish(label: string, shapes: Child): SVGElement {
    const corners = this.#corners.length > 0 ? this.#corners : [[0, 0]];
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const low = Math.min(...corners.map((at) => at[axis])) - MARGIN;
      return [low, Math.max(...corners.map((at) => at[axis])) + MARGIN - low];
    });
    const first = this.#spots.find(([it]) => it.classList.contains("live")) ?? this.#spots[0];
    if (first) this.#hold(first[0]);
    const size = {
      viewBox: `${x} ${y} ${width} ${height}`,
      width: width * (this.look.scale ?? 44),
    };
    return svg(
      "svg",
      { class: "board", role: first ? "group" : "img", "aria-label": label, ...size },
      shapes,
    );
  }
}
