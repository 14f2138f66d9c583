// Teach: exercises of one's own, which are shared as a link once each has an answer.

import "./teach.css";
import { button, codeArea, codeInput, field, h, put } from "../common/dom";
import { absolute, amendHistory, type Link } from "../common/link";
import { copy } from "../common/transfer";
import { Engine } from "../engine/engine";
import { Session } from "../engine/session";
import { Documents, isSame } from "../storage/documents";
import { savedList } from "../storage/list";
import { newExercise, QuestionForm } from "./question";
import { linkOf, type Sheet, sheetOf } from "./sheet";

/** The pause in typing after which the answers are worked out, in milliseconds. */
const PAUSE = 400;

const engine = new Engine();
const sheets = new Documents<Sheet>(
  "sheet",
  ({ title, exercises }) => title || exercises[0].game.slice(0, 48),
);
const [title, program, list, share] = [
  h("input"),
  codeArea(),
  h("div", { class: "stack" }),
  h("div", { class: "share", role: "status" }),
];
title.oninput = program.oninput = (): void => {
  Object.assign(sheet!, { title: title.value, program: program.value });
  edited();
};
let [sheet, forms, stamp] = [undefined as Sheet | undefined, [] as QuestionForm[], {}];

const newSheet = (): Sheet => ({ title: "", program: "", exercises: [newExercise()] });

export const element = h(
  "section",
  { class: "reading teach" },
  h(
    "div",
    { class: "stack" },
    h("h1", {}, "Set exercises"),
    h(
      "p",
      {},
      "The page works out each answer, and checks your students' against it. They can ask the engine too, so this is for practice, and not for an exam.",
    ),
    field("Title", title),
    field("Definitions, such as the rules of your own game", program),
    list,
    button("Add a question", () => (sheet!.exercises.push(newExercise()), draw(), edited())),
    share,
  ),
  h(
    "aside",
    {},
    button("Start a new sheet", () => (sheets.close(), sheets.markHistory(), show(newSheet()))),
    savedList(sheets, "Your sheets", "draft"),
  ),
);

function edited(): void {
  sheets.save(sheet!);
  sheets.markHistory();
  void solve(PAUSE);
}

/** There is a link only while it is that of what the form shows. */
async function solve(pause: number): Promise<void> {
  const own = (stamp = {});
  const isCurrent = (): boolean => own === stamp;
  engine.supersede();
  put(share, h("small", {}, "Working out the answers…"));
  await new Promise((resolve) => setTimeout(resolve, pause));
  const [session, solved] = [new Session(engine, sheet!.program), []] as [Session, boolean[]];
  for (const form of forms) if (isCurrent()) solved.push(await form.solve(session, isCurrent));
  if (!isCurrent()) return;
  if (solved.includes(false))
    return put(
      share,
      `Question ${solved.indexOf(false) + 1} has no answer yet, so there is no link to share.`,
    );
  const address = absolute(linkOf(sheet!));
  put(
    share,
    h(
      "div",
      { class: "row" },
      field("The link to share", codeInput({ value: address, readonly: true })),
      button("Copy link", () => copy(address), { class: "primary" }),
      h("a", { class: "button", href: address }, "See it as a student"),
    ),
  );
}

function draw(): void {
  const { exercises } = sheet!;
  const remove = (place: number) => (): void => (exercises.splice(place, 1), draw(), edited());
  forms = exercises.map(
    (it, place) => new QuestionForm(it, edited, exercises.length > 1 ? remove(place) : undefined),
  );
  put(
    list,
    forms.map((it) => it.element),
  );
}

function show(next: Sheet): Promise<void> {
  [sheet, title.value, program.value] = [next, next.title, next.program];
  draw();
  return solve(0);
}

export async function open(link: Link): Promise<void> {
  const linked = sheetOf(link, link.teach);
  const next = sheets.visit(link.draft, linked) ?? sheet ?? sheets.resume() ?? newSheet();
  if (!linked || sheets.open) amendHistory({}, { teach: "" });
  sheets.markHistory();
  if (!isSame(next, sheet)) await show(next);
}
