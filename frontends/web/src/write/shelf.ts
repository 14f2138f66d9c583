// The column beside the editor: saved programs, files, and the worked examples.

import { button, h } from "../common/dom";
import { href } from "../common/link";
import { notify } from "../common/notice";
import { readText } from "../common/transfer";
import { downloadAll, isBackup, restore } from "../storage/backup";
import { savedList } from "../storage/list";
import { programs } from "../storage/programs";
import { EXAMPLES } from "./examples";

/** A browser keeps about five million characters for a site. */
const LARGEST_FILE = 4e6;

const chooser = h("input", { type: "file", multiple: true, hidden: true, onchange: openChosen });

async function openChosen(): Promise<void> {
  for (const file of [...chooser.files!])
    await openFile(file).catch((error: Error) => notify(error.message));
  chooser.value = "";
}

async function openFile(file: File): Promise<void> {
  if (file.size > LARGEST_FILE)
    throw new Error(
      `${file.name} is over ${LARGEST_FILE / 1e6} MB, which is too large to keep here.`,
    );
  const text = await readText(file);
  if (isBackup(text)) {
    const count = restore(text);
    programs.dispatchEvent(new Event("change"));
    return notify(
      `Added ${count} ${count === 1 ? "piece" : "pieces"} of work. What was here is kept.`,
    );
  }
  location.hash = href({ write: programs.add(text, file.name.replace(/\.cgt$/i, "")) });
}

const example = (name: string): HTMLElement =>
  h("li", {}, h("a", { href: `#example=${name}` }, name.replaceAll("_", " ")));

export const shelf = h(
  "aside",
  {},
  h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "#new" }, "New"),
    button("Open a file", () => chooser.click()),
    chooser,
  ),
  savedList(programs, "Your programs", "write"),
  h(
    "p",
    { class: "key" },
    "Your work is kept in this browser only. ",
    button("Download all your work", downloadAll, { class: "quiet" }),
  ),
  h("h2", {}, "Worked examples"),
  h("ul", { class: "examples" }, ["welcome", ...EXAMPLES.keys()].map(example)),
);
