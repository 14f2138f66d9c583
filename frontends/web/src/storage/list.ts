// A list of saved documents, to open, rename and delete.

import { button, h, put } from "../common/dom";
import { href } from "../common/link";
import type { Documents, Saved } from "./documents";

/** A document is opened by a link whose field `section` has its id. */
export function savedList<T>(
  documents: Documents<T>,
  heading: string,
  section: string,
): HTMLElement {
  const element = h("div", { class: "saved" });
  const item = (saved: Saved<T>): HTMLElement => {
    const [{ id, time }, title] = [saved, documents.title(saved)];
    const rename = (): void => {
      const name = prompt("Name", title)?.trim();
      if (name !== undefined) documents.rename(id, name);
    };
    const remove = (): unknown => confirm(`Delete “${title}”?`) && documents.remove(id);
    const tool = (label: string, act: () => unknown): HTMLElement =>
      button(label, act, {
        class: "quiet",
        "aria-label": `${label} ${title}`,
        "data-key": `${label} ${id}`,
      });
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      {},
      h(
        "a",
        {
          href: href({ [section]: id }),
          "aria-current": id === documents.open?.id && "page",
          "data-key": id,
        },
        title,
      ),
      h("small", {}, when, tool("Rename", rename), tool("Delete", remove)),
    );
  };
  let isDue = false;
  const draw = (): void => {
    const all = documents.all();
    put(element, all.length > 0 && [h("h2", {}, heading), h("ul", {}, all.map(item))]);
    isDue = false;
  };
  documents.addEventListener("change", () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  });
  draw();
  return element;
}
