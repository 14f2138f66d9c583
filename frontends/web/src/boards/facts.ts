// All about the sum of the boards. Each question has its own time, so a hard one hides no easy one.

import { drawMove } from "../board";
import type { Layout } from "../board/layout";
import { button, type Child, h, put } from "../common/dom";
import { attempt } from "../common/notice";
import { showView } from "../common/result";
import { Stopped } from "../engine/errors";
import type { Line, Player } from "../engine/protocol";
import type { Session } from "../engine/session";
import { firstTurn } from "../match/turn";

/** The seconds for a question at first, and after the user has asked for more. */
const [BRIEF, LONG] = [3, 600];
const THERMOGRAPH = "g => if is_loopy(canonical(g)) then () else thermograph(canonical(g))";
const MOST_SHOWN = 12;
const OUTCOMES: Record<string, string | undefined> = {
  L: "Left wins, whoever starts.",
  R: "Right wins, whoever starts.",
  N: "Whoever starts wins.",
  P: "Whoever starts loses.",
};

export interface Sum {
  code: string;
  /** The code of each board, with its sign. */
  games: string[];
  layouts: Layout[];
}

export function showFacts(session: Session, sum: Sum): HTMLElement {
  const view = async (name: string, seconds: number): Promise<Child> => {
    const found = await session.view(name, [{ code: sum.code }], seconds);
    if (found.text === "()") return "A loopy value has none.";
    return [
      showView(found),
      name === "outcome" && ` ${OUTCOMES[found.text] ?? "Play may go on for ever."}`,
    ];
  };
  const facts = [
    new Fact("Outcome", (seconds) => view("outcome", seconds)),
    new Fact("Left's winning moves", (seconds, more) =>
      winningMoves(session, sum, "Left", seconds, more),
    ),
    new Fact("Right's winning moves", (seconds, more) =>
      winningMoves(session, sum, "Right", seconds, more),
    ),
    new Fact("Value", (seconds) => view("canonical", seconds)),
    new Fact("Thermograph", (seconds) => view(THERMOGRAPH, seconds)),
  ];
  const element = h(
    "div",
    { class: "facts" },
    facts.map((it) => it.element),
  );
  void (async (): Promise<void> => {
    // The caller puts the element in the page first, and takes it out when the boards change.
    await Promise.resolve();
    for (const fact of facts) if (element.isConnected) await fact.ask(BRIEF);
  })();
  return element;
}

class Fact {
  readonly element: HTMLElement;
  readonly #answer = h("div", { "aria-busy": "true" }, h("small", {}, "Working…"));

  constructor(
    heading: string,
    readonly question: (seconds: number, more: Child) => Promise<Child>,
  ) {
    this.element = h("div", { "data-fact": heading }, h("h2", {}, heading), this.#answer);
  }

  async ask(seconds: number): Promise<void> {
    const more = button("Try for longer", () => this.ask(LONG), { class: "quiet" });
    put(this.#answer, h("small", {}, "Working…"));
    await attempt(this.#answer, async () => {
      const answer = await this.question(seconds, more).catch((error) => {
        if (!(error instanceof Stopped)) throw error;
        return [h("small", {}, `Not found: ${error.message}. `), more];
      });
      put(this.#answer, answer);
    });
    this.#answer.ariaBusy = null;
  }
}

async function winningMoves(
  session: Session,
  { games, layouts }: Sum,
  player: Player,
  seconds: number,
  more: Child,
): Promise<Child> {
  const line: Line = { games, isMisere: false, moves: [] };
  const position = await session.about(line, "describe", {});
  const { moves, isWhole } = await session.about(line, "winningMoves", { player, seconds });
  const { looks } = firstTurn(line, position, player, layouts);
  const shown = moves.slice(0, MOST_SHOWN).map((move) => {
    const part = position.parts[move.part];
    const words = games.length > 1 ? `in ${part.label}` : position.hasLabels && `from ${part.text}`;
    const picture = drawMove(part, move, { ...looks[move.part], covers: [[player, move.changed]] });
    return h("figure", {}, picture, words && h("figcaption", {}, words));
  });
  const rest =
    moves.length > MOST_SHOWN
      ? `and ${moves.length - MOST_SHOWN} more`
      : moves.length === 0 && isWhole && "none";
  return [
    h("div", { class: "moves" }, shown, rest),
    !isWhole && [h("small", {}, "Some moves are not decided. "), more],
  ];
}
