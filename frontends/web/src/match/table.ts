// The boards of a match, on which a person makes moves by clicks, or from a list where there is no board.

import { drawMove, drawSum } from "../board";
import type { Look } from "../board/painter";
import { button, capital, type Child, codeInput, field, form, h, put, select } from "../common/dom";
import type { Menu, Move, Spot } from "../engine/protocol";
import { type Match, PAGE } from "./match";
import { Picks } from "./picks";
import type { Turn } from "./turn";

const LAST_INDEX = 1000;

export class Table {
  readonly element = h("div", { class: "table", tabindex: "-1" });
  #picks = new Picks([]);
  #hint?: Move;
  /** The turn that was last drawn. Its move is not animated again. */
  #drawn?: Turn;

  constructor(
    readonly match: Match,
    readonly scale: number,
    readonly onMove: (name: string) => void,
  ) {
    this.element.onkeydown = ({ key }): void => void (key === "Escape" && this.show());
  }

  /** Draws the match as it stands, with no click made, and perhaps with a move to point out. */
  show(hint?: Move): void {
    const { state } = this.match;
    [this.#picks, this.#hint] = [
      new Picks(state.kind === "choosing" ? state.menu.moves : []),
      hint,
    ];
    this.#draw();
  }

  #draw(): void {
    const { now, state } = this.match;
    if (!now) return put(this.element);
    const boards = drawSum(
      now.position,
      (_, part) => this.#look(part),
      (part) => this.#ending(part),
    );
    put(this.element, boards, state.kind === "choosing" && this.#list(state.menu));
    this.#drawn = now;
  }

  #look(part: number): Look {
    const [picks, hint, { now }] = [this.#picks, this.#hint, this.match];
    const [picked, next] = part === picks.part ? [picks.spots, picks.next()] : [[], []];
    const { last, travel } = now.looks[part].marks ?? {};
    const hinted = hint?.part === part ? hint.clicks.flat() : [];
    const starts = picks.starts(part);
    return {
      ...now.looks[part],
      scale: now.position.parts.length > 2 ? 0.75 * this.scale : this.scale,
      hasCoordinates: true,
      marks: {
        last,
        travel: this.#drawn === now ? [] : travel,
        picked,
        next,
        hint: hinted,
        start: picked.length > 0 ? [] : [...starts],
      },
      live: new Set([...starts, ...next, ...picked]),
      key: now.position.parts[part].label,
      onPick: (spot) => this.#pick(part, spot),
      onHover: (spot) => this.#preview(part, spot),
    };
  }

  #pick(part: number, spot: Spot): void {
    if (this.match.state.kind !== "choosing") return;
    this.#picks = this.#picks.with(part, spot);
    const move = this.#picks.made();
    if (move) this.onMove(move.name);
    else this.#draw();
  }

  /** Lights up what one more click would change. */
  #preview(part: number, spot?: Spot): void {
    const changed = (spot && this.#picks.with(part, spot).made()?.changed) || [];
    const figure = this.element.querySelectorAll(":scope > .sum > figure")[part];
    for (const it of figure?.querySelectorAll<SVGElement>("[data-spot]") ?? [])
      it.classList.toggle("preview", changed.includes(it.dataset.spot!));
  }

  /** The buttons that finish a move. */
  #ending(part: number): Child {
    const picks = this.#picks;
    if (part !== picks.part) return null;
    const words = picks
      .next()
      .filter((it) => it.startsWith("button "))
      .sort();
    const buttons = words.map((it) =>
      button(capital(it.slice(7)), () => this.#pick(part, it), {
        class: "primary",
        "data-spot": it,
      }),
    );
    const complete = picks.complete().map((move) => this.#button(move, "Play this"));
    return buttons.length + complete.length > 0 && h("div", { class: "moves" }, buttons, complete);
  }

  #button(move: Move, caption = move.place.slice(0, -2)): HTMLElement {
    const { position, looks } = this.match.now;
    return h(
      "button",
      {
        class: `move ${move.name === this.#hint?.name ? "hinted" : ""}`,
        "data-move": move.name,
        "aria-label": `Move ${move.place}to ${move.option.text}`,
        onclick: () => this.onMove(move.name),
      },
      caption && h("small", {}, caption),
      drawMove(position.parts[move.part], move, looks[move.part]),
    );
  }

  /** The moves that have no clicks. */
  #list({ moves, hasMore, index }: Menu): Child {
    const hint =
      this.#hint && !moves.some((it) => it.name === this.#hint!.name) ? [this.#hint] : [];
    const listed = [...hint, ...moves].filter((move) => move.clicks.length === 0);
    if (listed.length === 0) return null;
    const onchange = ({ target }: InputEvent): unknown =>
      this.match.goOn(
        Math.max(0, Math.min(LAST_INDEX, Math.floor(Number((target as HTMLInputElement).value)))),
      );
    const places = select(
      Object.fromEntries(listed.map(({ place }) => [place, place.slice(0, -2)])),
      { "aria-label": "Part" },
    );
    const option = codeInput({ required: true, "data-key": "option" });
    return [
      h("h2", {}, listed.length < moves.length ? "Or move to" : "Move to"),
      index !== null &&
        field(
          "In a series, choose the index",
          h("input", {
            type: "number",
            min: 0,
            max: LAST_INDEX,
            value: index,
            "data-key": "index",
            onchange,
          }),
        ),
      h(
        "div",
        { class: "moves" },
        listed.map((move) => this.#button(move)),
        hasMore && button("More", () => this.match.goOn(index ?? 0, listed.length + PAGE)),
      ),
      hasMore &&
        form(
          () => this.onMove(`${places.value}to ${option.value}`),
          places.length > 1 && places,
          field("Or type the option", option),
          h("button", {}, "Move"),
        ),
    ];
  }
}
