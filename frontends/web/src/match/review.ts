// What went wrong in a match that is over.

import { drawMove, drawOption } from "../board";
import { button, type Child, h } from "../common/dom";
import { type Move, opponent, type Player } from "../engine/protocol";
import { type Match, THOUGHT } from "./match";

/** The loser's last move from a position that was not lost, beside a better one. */
export async function review(match: Match, loser: Player): Promise<Child> {
  const { turns, session } = match;
  for (let place = turns.length - 2; place >= 0; place--) {
    const { line, mover, position, looks } = turns[place];
    if (mover !== loser) continue;
    const winner = await session.about(line, "winner", { player: loser, seconds: THOUGHT });
    if (turns !== match.turns) return null;
    if (winner === opponent(loser)) continue;
    if (winner === null)
      return h(
        "p",
        {},
        `${loser} was lost after move ${place + 1}. Who was winning before it is not known.`,
      );
    const { move: better, doubt } = await match.advice(turns[place], THOUGHT);
    const figure = (caption: string, picture: Element): HTMLElement =>
      h("figure", {}, picture, h("figcaption", {}, caption));
    const of = (move: Move): Element => {
      const look = looks[move.part];
      return drawMove(position.parts[move.part], move, {
        ...look,
        covers: [...look.covers!, [loser, move.changed]],
      });
    };
    const where = (move: Move): string =>
      position.hasLabels ? `, in ${position.parts[move.part].label}` : "";
    const played = turns[place + 1].position.move!;
    return [
      h(
        "p",
        {},
        `Move ${place + 1} lost the game: until then, ${loser} could ${winner === "draw" ? "draw" : "win"}.`,
      ),
      h(
        "div",
        { class: "sum review" },
        figure(
          "before it",
          drawOption(position.parts[played.part], { ...looks[played.part], marks: {}, scale: 20 }),
        ),
        figure(`the losing move${where(played)}`, of(played)),
        better && doubt === null && figure(`a better one${where(better)}`, of(better)),
      ),
      button("Play on from there", () => match.goBack(place)),
    ];
  }
  return h("p", {}, `No move lost the game: ${loser} never had a winning move.`);
}
