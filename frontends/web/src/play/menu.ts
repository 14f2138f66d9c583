// The menu of games, each with a picture of its start.

import { drawSum } from "../board";
import { h, put } from "../common/dom";
import { href } from "../common/link";
import { titleOf } from "../common/names";
import type { NamedGame } from "../engine/protocol";
import { type Session, startOf } from "../engine/session";

export async function fillMenu(menu: HTMLElement, session: Session): Promise<void> {
  const games = await session.games();
  const pictures = new Map(
    games.map((game) => [game, h("div", { class: "opening", "aria-hidden": "true" })]),
  );
  const card = (game: NamedGame): HTMLElement =>
    h(
      "a",
      { class: "sheet", href: href({ play: game.match }), title: game.rules },
      pictures.get(game),
      h("b", {}, titleOf(game.name)),
    );
  const topics = [...Map.groupBy(games, (game) => game.topic)].sort(
    ([, a], [, b]) => Number(b[0].kind === "Grid") - Number(a[0].kind === "Grid"),
  );
  put(
    menu,
    topics.map(([topic, all]) => [h("h2", {}, topic), h("div", { class: "games" }, all.map(card))]),
  );
  for (const game of topics.flatMap(([, all]) => all)) {
    const position = await session.about(startOf(game.match), "describe", {});
    put(
      pictures.get(game)!,
      drawSum(position, () => ({ scale: 22 })),
    );
  }
}
