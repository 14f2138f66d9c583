// Results that are too wide for their column go below their statement, and take the whole width.

import type { EditorView } from "@codemirror/view";

const isCramped = (it: Element): boolean =>
  it.scrollWidth > it.clientWidth + 1 ||
  (it instanceof HTMLImageElement && it.naturalWidth > 1.2 * it.width);

/** Watches an editor, and gives a function that fits its results afresh. */
export function keepFitted(view: EditorView): () => void {
  const boxes = (): Element[] => [...view.dom.querySelectorAll(".outputs")];
  let isDue = false;
  const fit = (): void => {
    isDue = false;
    const cramped = boxes().filter((box) =>
      [...box.querySelectorAll(".content, pre, img")].some(isCramped),
    );
    cramped.forEach((box) => box.classList.add("below"));
    view.requestMeasure();
  };
  const soon = (): void => {
    if (!isDue) requestAnimationFrame(fit);
    isDue = true;
  };
  new MutationObserver(soon).observe(view.contentDOM, { childList: true, subtree: true });
  // Pictures and formulas have their sizes only when they and their fonts have loaded.
  view.dom.addEventListener("load", soon, true);
  document.fonts.addEventListener("loadingdone", soon);
  addEventListener("resize", soon);
  return () => {
    boxes().forEach((box) => box.classList.remove("below"));
    soon();
  };
}
