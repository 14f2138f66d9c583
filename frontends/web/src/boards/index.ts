// Boards: positions that are set up by clicking, side by side, and all about their sum.

import "./boards.css";
import { button, codeArea, field, h, put } from "../common/dom";
import { amendHistory, href, type Link } from "../common/link";
import { attempt } from "../common/notice";
import { Engine } from "../engine/engine";
import type { NamedGame } from "../engine/protocol";
import { Session } from "../engine/session";
import { Documents, isSame } from "../storage/documents";
import { savedList } from "../storage/list";
import { card, chooser } from "./card";
import { showFacts } from "./facts";
import { drawn } from "./pegs";
import { call, type Setup } from "./setup";

interface Work {
  setups: Setup[];
  /** The user's own rules. */
  program: string;
}

const MOST_BOARDS = 26;
const firstWork = (): Work => ({
  setups: [{ game: "domineering", kind: "grid", rows: ["....", "....", "..#."] }],
  program: "",
});
const signed = (setup: Setup): string => `${setup.isNegative ? "-" : ""}${call(setup)}`;
const sumOf = ({ setups }: Work): string =>
  setups
    .map((it, place) => (place === 0 ? signed(it) : `${it.isNegative ? "-" : "+"} ${call(it)}`))
    .join(" ");

const [engine, catalogue] = [new Engine(), new Engine()];
const saved = new Documents<Work>("boards", (work) => sumOf(work).slice(0, 48));
const [cards, made, facts, fault] = [
  h("div", { class: "cards" }),
  h("div", { class: "made" }),
  h("div"),
  h("div"),
];
const program = codeArea();
program.placeholder = 'let slide = grid_ruleset("slide", ["x. -> .x"], [".o -> o."])';
program.oninput = (): void => ((work!.program = program.value), save());
program.onchange = (): unknown => listGames();
let [work, games, analysed] = [undefined as Work | undefined, [] as NamedGame[], ""];
/** The boards after each change, for Undo. */
let past: Setup[][] = [];

export const element = h(
  "section",
  { class: "boards" },
  h(
    "div",
    {},
    cards,
    made,
    h(
      "details",
      {},
      h("summary", {}, "Your own rules"),
      field("A grid_ruleset or heap_ruleset that you define here joins the menu", program),
      button("Add them", listGames),
    ),
    fault,
    savedList(saved, "Your boards", "boards"),
    button("Start new boards", () => (saved.close(), saved.markHistory(), show(firstWork())), {
      class: "quiet",
    }),
  ),
  h("div", { class: "sheet" }, facts),
);

function save(): void {
  saved.save(work!);
  saved.markHistory();
}

function changed(): void {
  if (!isSame(past.at(-1), work!.setups)) past.push(structuredClone(work!.setups));
  save();
  draw();
}

function undo(): void {
  past.pop();
  work!.setups = structuredClone(past.at(-1)!);
  changed();
}

function draw(): void {
  const { setups, program } = work!;
  const sign = ({ isNegative }: Setup, place: number): string =>
    isNegative ? "−" : place > 0 ? "+" : "";
  put(
    cards,
    setups.map((setup, place) => [
      sign(setup, place) && h("span", { class: "plus" }, sign(setup, place)),
      card(setups, place, games, changed),
    ]),
    setups.length < MOST_BOARDS &&
      h(
        "div",
        { class: "adder" },
        chooser("Add a game", games, "", "add", (it) => (setups.push(it), changed())),
      ),
  );
  const sum = {
    code: sumOf(work!),
    games: setups.map(signed),
    layouts: setups.flatMap((it) => ("edges" in it ? drawn(it).layout : [])),
  };
  const { code, layouts } = sum;
  const links: [string, Link][] = [
    ["Play", { play: code, program, layouts: layouts.length > 0 ? JSON.stringify(layouts) : "" }],
    ["Explore", { explore: code, program }],
    ["Open in the editor", { code: `${program}\n${code}`.trimStart() }],
  ];
  put(
    made,
    h("code", {}, code),
    h(
      "div",
      { class: "row" },
      links.map(([label, link]) => h("a", { class: "button", href: href(link) }, label)),
      button("Undo", undo, { disabled: past.length < 2 }),
    ),
  );
  if (analysed === (analysed = JSON.stringify([sum, program]))) return;
  engine.supersede();
  put(facts, showFacts(new Session(engine, program), sum));
}

/** If the user's rules are at fault, the library's games are still offered. */
async function listGames(): Promise<void> {
  put(fault);
  const list = async (definitions: string): Promise<unknown> =>
    (games = await new Session(catalogue, definitions).games());
  if (!(await attempt(fault, () => list(work!.program)))) await attempt(fault, () => list(""));
  draw();
}

async function show(next: Work): Promise<void> {
  [work, program.value, past] = [next, next.program, [structuredClone(next.setups)]];
  await listGames();
}

export async function open(link: Link): Promise<void> {
  const next = saved.visit(link.boards) ?? work ?? saved.resume() ?? firstWork();
  amendHistory({}, { boards: "" });
  saved.markHistory();
  if (!isSame(next, work) || games.length === 0) await show(next);
}
