// A result, typeset or drawn.

import type { Cell, Sentence, View } from "../engine/protocol";
import { h } from "./dom";

let typesetter: Promise<typeof import("./typesetter")> | undefined;

/** It is fetched only after an answer has been painted, or after a second if that one never is. */
async function loadTypesetter(first: HTMLElement): Promise<typeof import("./typesetter")> {
  for (let frames = 0; frames < 60 && !first.isConnected; frames++)
    await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, 50));
  return import("./typesetter");
}

/** The text, until it has been set. */
function typeset({ text, math }: Cell): HTMLElement {
  const element = h("span", { class: "plain" }, text);
  if (math !== null)
    (typesetter ??= loadTypesetter(element))
      .then((it) => it.typeset(math, element))
      .catch(() => {});
  return element;
}

/** As an image, a picture can run no script and fetch nothing, whoever wrote it. */
export const picture = (source: string, alt: string): HTMLElement =>
  h("img", { class: "picture", src: `data:image/svg+xml,${encodeURIComponent(source)}`, alt });

function showLine({ indent, is_item, parts }: Sentence): HTMLElement {
  const words = parts.map((it) => (it.math === null ? it.text : typeset(it)));
  const line = h("div", { class: is_item && "item" }, words);
  line.style.marginLeft = `${1.5 * indent}em`;
  return line;
}

export function showView(view: View): HTMLElement {
  const { explanation, table, svg, math, text } = view;
  if (explanation) return h("div", { class: "explanation" }, explanation.map(showLine));
  if (svg)
    return h(
      "span",
      { class: "figure" },
      picture(svg, text.slice(0, 300)),
      math !== null && typeset(view),
    );
  if (!table) return typeset(view);
  const cell = (it: Cell, row: number, column: number): HTMLElement => {
    const isHeading = (table.has_header && row === 0) || (table.has_labels && column === 0);
    return h(
      isHeading ? "th" : "td",
      { class: table.numeric_columns[column] && "number" },
      typeset(it),
    );
  };
  return h(
    "table",
    {},
    table.lines.map((line, row) =>
      h(
        "tr",
        {},
        line.map((it, column) => cell(it, row, column)),
      ),
    ),
  );
}
