// Play: a menu of games, and a match against the machine or a friend.

import "./play.css";
import { button, h, prose, put } from "../common/dom";
import { absolute, amendHistory, href, type Link } from "../common/link";
import { attempt } from "../common/notice";
import { Subject } from "../common/subject";
import { copy } from "../common/transfer";
import { Engine } from "../engine/engine";
import { Session } from "../engine/session";
import { Match, usualTerms } from "../match/match";
import { settings } from "../match/settings";
import { lastMove } from "../match/turn";
import { MatchView } from "../match/view";
import { Documents, isSame } from "../storage/documents";
import { savedList } from "../storage/list";
import { linkOf, matchOf, type Played } from "./address";
import { fillMenu } from "./menu";

const engine = new Engine();
const matches = new Documents<Played>(
  "match",
  ({ terms, moves }) => `${terms.game.slice(0, 36)}, move ${moves.length}`,
);
const subject: Subject = new Subject("Play", () =>
  begin({ ...usualTerms(subject.code, subject.program), ...choices() }),
);
const [menu, board, rules, options, record] = [
  h("div"),
  h("div", { class: "sheet" }),
  h("div"),
  h("div"),
  h("div"),
];
const panel = h(
  "aside",
  {},
  h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: "#games" }, "Games"),
    button("Copy link", () => copy(absolute(linkOf(match!)))),
  ),
  rules,
  options,
  record,
);
const table = h("div", { class: "with-aside playing" }, board, panel);
export const element = h(
  "section",
  { class: "play" },
  table,
  subject.element,
  savedList(matches, "Your matches", "match"),
  menu,
);

let match: Match | undefined;

const choices = (): object =>
  match && !table.hidden
    ? { side: match.terms.side, first: match.terms.first, isMisere: match.terms.isMisere }
    : {};

/** Other terms make another match, so Back leads to this one. */
function begin(terms: Played["terms"]): void {
  const address = href(linkOf({ terms, moves: [] }));
  if (address !== location.hash) location.hash = address;
  else void match?.goOn();
}

function remember(): void {
  if (!match || element.hidden || table.hidden) return;
  amendHistory({}, linkOf(match));
  matches.markHistory();
}

function show({ terms, moves }: Played): void {
  match?.leave();
  engine.supersede();
  const own = (match = new Match(engine, terms, moves));
  own.addEventListener("move", () => {
    // The machine's first move alone is no work of the user's.
    if (matches.open || own.lastOwnTurn >= 0) matches.save({ terms, moves: own.moves });
    remember();
  });
  own.addEventListener("state", () => describe(own));
  subject.show(terms.game, terms.program);
  put(board, new MatchView(own, { scale: 64 }).element);
  put(options, h("h2", {}, "Sides"), settings(terms, true, begin));
  describe(own);
}

function describe({ turns }: Match): void {
  const sentences = new Set(turns[0]?.position.parts.map((part) => part.rules).filter(Boolean));
  put(
    rules,
    sentences.size > 0 && h("h2", {}, "Rules"),
    [...sentences].map((it) => h("p", {}, prose(it))),
  );
  const items = turns.slice(1).map(({ position, isProved }, place) =>
    h(
      "li",
      {},
      h("i", {
        class: `dot-${turns[place].mover.toLowerCase()}`,
        role: "img",
        "aria-label": turns[place].mover,
      }),
      lastMove(position),
      isProved !== undefined && h("small", {}, isProved ? "proved" : "guess"),
    ),
  );
  const list = h("ol", { class: "record" }, items);
  put(record, items.length > 0 && [h("h2", {}, "Moves"), list]);
  list.scrollTop = list.scrollHeight;
}

export async function open(link: Link): Promise<void> {
  const played =
    "games" in link
      ? undefined
      : (matches.visit(link.match, matchOf(link)) ?? match ?? matches.resume());
  [table.hidden, menu.hidden] = [!played, Boolean(played)];
  if (played && !(match && isSame([match.terms, match.moves], [played.terms, played.moves])))
    show(played);
  remember();
  if (!played && !menu.querySelector(".games"))
    await attempt(menu, () => fillMenu(menu, new Session(new Engine(true))));
}
