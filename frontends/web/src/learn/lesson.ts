// A lesson is a page of Markdown. Its blocks `board`, `play` and `exercise` have lines such as `game: nim(2)`.

import { h, prose } from "../common/dom";
import type { Player } from "../engine/protocol";
import { render } from "../manual/pages";
import { usualTerms } from "../match/match";
import { ExerciseCard } from "./exercise";
import type { Exercise } from "./question";
import { embeddedMatch, stillBoard } from "./widgets";

const linesOf = (block: string): string[][] =>
  [...block.matchAll(/^(\w+): (.*)/gm)].map((it) => it.slice(1));
const fieldsOf = (block: string): Record<string, string | undefined> =>
  Object.fromEntries(linesOf(block));

const exerciseOf = (block: string): Exercise => ({
  question: "",
  game: "",
  ...fieldsOf(block),
  hints: linesOf(block).flatMap(([name, text]) => (name === "hint" ? text : [])),
});

export const exercisesOf = (markdown: string): Exercise[] =>
  [...markdown.matchAll(/^```exercise\n([^]*?)^```/gm)].map((it) => exerciseOf(it[1]));

export function showLesson(path: string, markdown: string, onSolved: () => void): HTMLElement {
  const widgets: Record<string, (block: string) => HTMLElement> = {
    exercise: (block) => new ExerciseCard(exerciseOf(block), onSolved).element,
    board(block) {
      const { game = "", program, caption = "" } = fieldsOf(block);
      return h(
        "figure",
        { class: "illustration" },
        stillBoard(game, program),
        h("figcaption", {}, prose(caption)),
      );
    },
    play(block) {
      const {
        game = "",
        program,
        side = "Left",
        first = "Left",
        task = "",
        won,
        lost,
      } = fieldsOf(block);
      const terms = { ...usualTerms(game, program), side: side as Player, first: first as Player };
      return h(
        "div",
        { class: "sheet task" },
        h("p", {}, prose(task)),
        embeddedMatch(terms, { won: won && prose(won), lost: lost && prose(lost) }),
      );
    },
  };
  const article = render(path, markdown);
  for (const [kind, widget] of Object.entries(widgets))
    for (const block of article.querySelectorAll(`pre:has(.language-${kind})`))
      block.replaceWith(widget(block.textContent));
  return article;
}
