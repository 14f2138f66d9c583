// Write: the editor, whose program runs as it is typed.

import "./write.css";
import { button, h, put } from "../common/dom";
import { absolute, amendHistory, type Link, NotFound } from "../common/link";
import { notify } from "../common/notice";
import { copy, download } from "../common/transfer";
import { Engine, TIME_LIMIT } from "../engine/engine";
import { load, note } from "../storage/local";
import { fileName, isData, programs } from "../storage/programs";
import { Editor } from "./editor";
import { EXAMPLES, WELCOME } from "./examples";
import { keepFitted } from "./fitting";
import { introduction } from "./introduction";
import { Run } from "./run";
import { shelf } from "./shelf";

/** The pause in typing after which the program runs, in milliseconds. */
const PAUSE = 450;
/** The keys that a phone hides. */
const KEYS = [..."{|}*^()=-+/"];

const engine = new Engine();
const editor = new Editor(edited, () => run(Infinity));
const refit = keepFitted(editor.view);
const status = h("span", { class: "status", role: "status" });
const name: HTMLInputElement = h("input", {
  class: "name",
  placeholder: "Untitled",
  "aria-label": "Name of the program",
  oninput: () => save(name.value.trim()),
});
const width = h("input", {
  type: "range",
  min: 25,
  max: 75,
  value: load<number>("results") ?? 45,
  oninput: widen,
});
let [isOpen, latest] = [false, undefined as Run | undefined];
let waiting: ReturnType<typeof setTimeout> | undefined;

export const element = h(
  "section",
  { class: "write" },
  introduction,
  h(
    "div",
    { class: "with-aside" },
    h(
      "div",
      { class: "sheet" },
      h(
        "div",
        { class: "row tools" },
        name,
        button("Run", () => run(Infinity), {
          class: "primary",
          title: "Run with no time limit (Ctrl-Enter)",
        }),
        button("Copy link", () => copy(absolute({ code: editor.text }))),
        button("Download", () => download(fileName(name.value.trim() || "program"), editor.text)),
        button("Save output", () =>
          latest?.output().then(
            (text) => download("output.txt", text),
            (error: Error) => notify(error.message),
          ),
        ),
        status,
      ),
      h(
        "div",
        { class: "row keys" },
        KEYS.map((key) =>
          button(key, () => editor.type(key), {
            onmousedown: (event: MouseEvent) => event.preventDefault(),
          }),
        ),
      ),
      editor.view.dom,
      h("label", { class: "width" }, "Width of the results", width),
    ),
    shelf,
  ),
);
widen();
// Back notices only a change of address, so the one that a click leaves has to be up to date.
addEventListener("click", () => isOpen && showAddress(), true);
programs.addEventListener(
  "change",
  () => document.activeElement !== name && (name.value = programs.open?.name ?? ""),
);

function widen(): void {
  element.style.setProperty("--results", `${width.value}%`);
  note("results", width.valueAsNumber);
  refit();
}

function save(named?: string): void {
  programs.save(editor.text, named);
  if (!element.hidden) programs.markHistory();
}

/** A file of data is in no link. */
function showAddress(): void {
  if (!element.hidden && !isData(programs.open?.name ?? ""))
    amendHistory({}, { code: editor.text });
}

async function run(seconds: number): Promise<void> {
  clearTimeout(waiting);
  engine.supersede();
  const own = programs.open;
  if (own && isData(own.name)) return put(status, `A program can read "${own.name}".`);
  showAddress();
  put(status, "Running…");
  const ending = await (latest = new Run(editor, engine)).start(seconds);
  if (ending) put(status, ending);
}

function edited(): void {
  engine.supersede();
  save();
  put(status, "…");
  clearTimeout(waiting);
  waiting = setTimeout(() => run(TIME_LIMIT), PAUSE);
}

/** The program that a link holds, if any. */
export async function prepare(link: Link): Promise<string | undefined> {
  if ("new" in link) return "";
  if (link.example === undefined) return link.code;
  const text = link.example === "welcome" ? WELCOME : await EXAMPLES.get(link.example)?.();
  if (text === undefined) throw new NotFound(`There is no example called “${link.example}”.`);
  return text;
}

export async function open(link: Link, linked: string | undefined): Promise<void> {
  const text =
    programs.visit(link.write, linked) ?? (isOpen ? editor.text : (programs.resume() ?? WELCOME));
  introduction.hidden = !(history.state?.isFirstScreen ?? (location.hash === "" || "home" in link));
  amendHistory({ isFirstScreen: !introduction.hidden });
  programs.markHistory();
  name.value = programs.open?.name ?? "";
  if (isOpen && text === editor.text) return showAddress();
  [isOpen, latest, editor.text] = [true, undefined, text];
  await run(TIME_LIMIT);
}
