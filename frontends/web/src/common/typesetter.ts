// KaTeX, which is loaded after the first answer.

import katex from "katex";
import "katex/dist/katex.min.css";

/** KaTeX is not told to trust its input, so it makes no link, image or attribute. If it throws, the element stays as it is. */
export function typeset(math: string, element: HTMLElement): void {
  const set = document.createElement("span");
  katex.render(math, set, { strict: false });
  element.replaceChildren(...set.childNodes);
  element.className = "math";
}
