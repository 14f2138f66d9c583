// Boards: positions that are set up by clicking, side by side, and all about their sum.

import { attempt, button, h, put, select } from "./dom";
import { Engine, Refusal } from "./engine";
import { drawMove } from "./gesture";
import { href } from "./link";
import { type NamedGame, type Player, PLAYERS } from "./protocol";
import { showView } from "./result";
import { call, controls, firstSetup, type Setup } from "./setup";
import { keep, load } from "./storage";

const MOST_MOVES = 2000;
const MOST_SHOWN = 12;
const OUTCOMES: Record<string, string> = {
  L: "Left wins, whoever starts.",
  R: "Right wins, whoever starts.",
  N: "Whoever starts wins.",
  P: "Whoever starts loses.",
};

const engine = new Engine();
const library = new Map<string, NamedGame>();
const firsts = new Map<string, Setup>();
const setups = load<Setup[]>("boards") ?? [
  { game: "domineering", kind: "grid", letters: ".#", rows: ["....", "....", "..#."] },
];
const [cards, made] = [h("div", { class: "cards" }), h("div", { class: "made" })];
const facts = {
  Outcome: h("div"),
  Value: h("div"),
  Thermograph: h("div"),
  Left: h("div"),
  Right: h("div"),
};
let analysed: string | undefined;

const title = (game: string): string => game.replaceAll("_", " ");

function chooser(
  label: string,
  chosen: string,
  onChoose: (setup: Setup) => void,
  key: string,
): HTMLElement {
  const onchange = (): void => {
    if (menu.value) onChoose(structuredClone(firsts.get(menu.value)!));
    changed();
  };
  const games = Object.fromEntries([...firsts.keys()].map((game) => [game, title(game)]));
  const menu = select(chosen ? games : { "": `${label}…`, ...games }, {
    "aria-label": label,
    "data-key": key,
    onchange,
  });
  menu.value = chosen;
  return menu;
}

function card(setup: Setup, place: number): HTMLElement {
  const edit = (work: () => unknown) => (): void => {
    work();
    changed();
  };
  const about = library.get(setup.game)?.about.split("\n")[0];
  return h(
    "div",
    { class: "sheet card" },
    h(
      "div",
      { class: "row" },
      chooser("Game", setup.game, (it) => (setups[place] = it), `${place} game`),
      button(
        "Negate",
        edit(() => (setup.isNegative = !setup.isNegative)),
        { "aria-pressed": String(!!setup.isNegative), "data-key": `${place} negate` },
      ),
      setups.length > 1 &&
        button(
          "×",
          edit(() => setups.splice(place, 1)),
          { "aria-label": "Remove this game" },
        ),
    ),
    controls(setup, String(place), changed),
    about &&
      h(
        "details",
        {},
        h("summary", {}, "Rules"),
        about.split("`").map((text, it) => (it % 2 ? h("code", {}, text) : text)),
      ),
  );
}

function changed(): void {
  keep("boards", setups);
  const signs = setups.map(({ isNegative }, place) => (isNegative ? "−" : place > 0 ? "+" : ""));
  put(
    cards,
    setups.map((setup, place) => [
      signs[place] && h("span", { class: "plus" }, signs[place]),
      card(setup, place),
    ]),
    h(
      "div",
      { class: "adder" },
      chooser("Add a game", "", (it) => setups.push(it), "add"),
    ),
  );
  const code = setups
    .map((setup, place) => `${signs[place].replace("−", "-")} ${call(setup)}`)
    .join(" ")
    .trim();
  const links = { "Open in the editor": "code", Play: "play", Explore: "explore" };
  put(
    made,
    h("code", {}, code),
    h(
      "div",
      { class: "row" },
      Object.entries(links).map(([label, name]) =>
        h("a", { class: "button", href: href({ [name]: code }) }, label),
      ),
    ),
  );
  if (code !== analysed) void analyse((analysed = code));
}

async function winningMoves(code: string, player: Player): Promise<HTMLElement> {
  const { id, parts } = await engine.ask("start", { code });
  const { moves, hasMore } = await engine.ask("moves", {
    position: id,
    player,
    index: 0,
    count: MOST_MOVES,
  });
  const winners = await engine.ask("winners", { moves: moves.map((move) => move.id), player });
  const winning = moves.filter((_, place) => winners[place] === player);
  const isWhole = !hasMore && !winners.includes(null);
  const shown = winning
    .slice(0, MOST_SHOWN)
    .map((move) =>
      h(
        "figure",
        {},
        drawMove(parts[move.part], move),
        parts.length > 1 && h("figcaption", {}, `in game ${move.part + 1}`),
      ),
    );
  const rest =
    winning.length > MOST_SHOWN
      ? `and ${winning.length - MOST_SHOWN} more`
      : winning.length === 0 && isWhole && "none";
  return h(
    "div",
    { class: "moves" },
    shown,
    rest,
    !isWhole && h("small", {}, "Some moves are not decided."),
  );
}

async function analyse(code: string): Promise<void> {
  engine.supersede();
  const questions: Record<keyof typeof facts, () => Promise<HTMLElement>> = {
    async Outcome() {
      const view = await engine.view(`outcome(${code})`);
      return h("span", {}, showView(view), ` ${OUTCOMES[view.text] ?? "Play may go on for ever."}`);
    },
    Value: async () => showView(await engine.view(`canonical(${code})`)),
    Thermograph: async () => showView(await engine.view(`thermograph(${code})`)),
    Left: () => winningMoves(code, "Left"),
    Right: () => winningMoves(code, "Right"),
  };
  const places = Object.entries(facts) as [keyof typeof facts, HTMLElement][];
  places.forEach(([, place]) => place.classList.add("stale"));
  // Once time or memory has run out, the later questions are not tried.
  let ending: unknown;
  for (const [name, place] of places) {
    await attempt(place, async () => {
      if (ending) throw ending;
      const answer = await questions[name]().catch((error) => {
        if (!(error instanceof Refusal)) ending = error;
        throw error;
      });
      if (code === analysed) put(place, answer);
    });
    if (code !== analysed) return;
    place.classList.remove("stale");
  }
}

const fact = (heading: string, place: HTMLElement): HTMLElement[] => [h("h2", {}, heading), place];

export const element = h(
  "section",
  { class: "boards" },
  cards,
  h(
    "div",
    { class: "sheet facts" },
    h(
      "div",
      {},
      fact("Outcome", facts.Outcome),
      fact("Value", facts.Value),
      PLAYERS.map((it) => fact(`${it}'s winning moves`, facts[it])),
    ),
    h("div", {}, fact("Thermograph", facts.Thermograph)),
    h("div", { class: "whole" }, fact("The call", made)),
  ),
);

export async function open(): Promise<void> {
  if (library.size > 0) return;
  const games = await engine.ask("library", {});
  const values = await engine.json<Parameters<typeof firstSetup>[1][]>(
    `[${games.map((it) => `[${it.first}]`).join()}]`,
  );
  for (const [index, game] of games.entries()) {
    library.set(game.name, game);
    firsts.set(game.name, firstSetup(game, values[index]));
  }
  firsts.set("any_game", { game: "any_game", kind: "code", code: "{2 | -1}" });
  changed();
}
