// A result, typeset or drawn.

import katex from "katex";
import "katex/dist/katex.min.css";
import { h } from "./dom";
import type { Cell, Line, View } from "./protocol";

/** KaTeX is not told to trust its input, so it makes no link, image or attribute. */
function typeset({ text, math }: Cell): HTMLElement {
  const element = h("span", { class: "math" });
  try {
    if (math !== null) katex.render(math, element, { strict: false });
  } catch {
    // The text says the same.
  }
  return element.firstChild ? element : h("span", { class: "text" }, text);
}

/** As an image, a picture can run no script and fetch nothing, whoever wrote it. */
export const picture = (source: string, alt: string): HTMLElement =>
  h("img", { class: "picture", src: `data:image/svg+xml,${encodeURIComponent(source)}`, alt });

function showLine({ indent, is_item, parts }: Line): HTMLElement {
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
