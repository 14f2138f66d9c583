// Boards and matches inside a lesson.

import { drawSum } from "../board";
import { type Child, h, put } from "../common/dom";
import { attempt } from "../common/notice";
import { Engine } from "../engine/engine";
import { Session, startOf } from "../engine/session";
import { Match, type Terms } from "../match/match";
import { settings } from "../match/settings";
import { type Manner, MatchView } from "../match/view";
import { keepForTab, loadForTab } from "../storage/local";

const engine = new Engine();
const SCALE = 52;

export const sessionFor = (program?: string): Session => new Session(engine, program);

/** Its boards, or if it has none the text that is given instead. */
export function stillBoard(game: string, program?: string): HTMLElement {
  const element = h("div", { class: "still" });
  const code = h("code", {}, game);
  void attempt(element, async () => {
    const position = await sessionFor(program).about(startOf(game), "describe", {});
    put(
      element,
      position.parts.some((part) => part.board) ? drawSum(position, () => ({ scale: 36 })) : code,
    );
  }).then((isShown) => isShown || put(element, code));
  return element;
}

/** A match that is taken up where it was left. */
export function embeddedMatch(terms: Terms, words: Pick<Manner, "won" | "lost"> = {}): HTMLElement {
  const key = `moves/${JSON.stringify([terms.game, terms.program, terms.side, terms.first])}`;
  const match = new Match(engine, terms, loadForTab<string[]>(key) ?? []);
  match.addEventListener("move", () => keepForTab(key, match.moves));
  return new MatchView(match, { scale: SCALE, ...words }).element;
}

/** The same, with a choice of sides. */
export function openMatch(terms: Terms): Child {
  const element = h("div");
  const show = (terms: Terms): void =>
    put(element, settings(terms, false, show), embeddedMatch(terms));
  show(terms);
  return element;
}
