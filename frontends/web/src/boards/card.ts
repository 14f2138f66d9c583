// One board of the sum, with its menu and its controls.

import { button, type Child, h, prose } from "../common/dom";
import { titleOf } from "../common/names";
import type { NamedGame } from "../engine/protocol";
import { argument } from "./argument";
import { cells } from "./cells";
import { heaps } from "./heaps";
import { pegboard } from "./pegboard";
import { ANY_GAME, firstSetup, keepingBoard, type Setup } from "./setup";

/** The letter by which the engine knows the board at this place. */
const letterOf = (place: number): string => String.fromCharCode(65 + place);

/** With nothing chosen, it shows its label. */
export function chooser(
  label: string,
  games: NamedGame[],
  chosen: string,
  key: string,
  onChoose: (setup: Setup) => void,
): HTMLElement {
  const onchange = (): void => {
    const game = games.find((it) => it.name === menu.value);
    if (menu.value) onChoose(game ? firstSetup(game) : { ...ANY_GAME });
  };
  const option = (value: string): HTMLElement => h("option", { value }, titleOf(value));
  const isListed = [...games.map((it) => it.name), ANY_GAME.game, ""].includes(chosen);
  const menu = h(
    "select",
    { "aria-label": label, "data-key": key, onchange },
    !chosen && h("option", { value: "" }, `${label}…`),
    !isListed && option(chosen),
    [...Map.groupBy(games, (it) => it.topic)].map(([label, all]) =>
      h(
        "optgroup",
        { label },
        all.map((it) => option(it.name)),
      ),
    ),
    option(ANY_GAME.game),
  );
  menu.value = chosen;
  return menu;
}

export function card(
  setups: Setup[],
  place: number,
  games: NamedGame[],
  changed: () => void,
): HTMLElement {
  const [setup, key] = [setups[place], String(place)];
  const game = games.find((it) => it.name === setup.game);
  const edit = (work: () => unknown): void => (work(), changed());
  return h(
    "div",
    { class: "sheet card" },
    h(
      "div",
      { class: "row" },
      setups.length > 1 && h("b", { class: "letter" }, letterOf(place)),
      chooser("Game", games, setup.game, `${key} game`, (it) =>
        edit(() => (setups[place] = keepingBoard(it, setup, games))),
      ),
      button("Negate", () => edit(() => (setup.isNegative = !setup.isNegative)), {
        "aria-pressed": String(!!setup.isNegative),
        "data-key": `${key} negate`,
      }),
      setups.length > 1 &&
        button("×", () => edit(() => setups.splice(place, 1)), {
          "aria-label": "Remove this game",
        }),
    ),
    controls(setup, game, key, changed),
    setup.isNegative && h("small", {}, "Negated: the players swap roles, and colours."),
    game?.rules && h("details", {}, h("summary", {}, "Rules"), prose(game.rules)),
  );
}

function controls(
  setup: Setup,
  game: NamedGame | undefined,
  key: string,
  changed: () => void,
): Child {
  const rest = { game, key, changed };
  if ("rows" in setup) return cells({ setup, ...rest });
  if ("edges" in setup) return pegboard({ setup, ...rest });
  if (setup.kind === "heaps") return heaps({ setup, ...rest });
  return argument(
    "Type a game, and press Enter",
    setup.code,
    `${key} code`,
    (code) => (setup.code = code),
    changed,
  );
}
