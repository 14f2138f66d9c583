// A number with a button on each side.

import { button, h } from "../common/dom";

export function stepper(
  key: string,
  name: string,
  count: number,
  [least, most]: [number, number],
  set: (count: number) => void,
): HTMLElement {
  const step = (sign: string, word: string, to: number): HTMLElement =>
    button(sign, () => set(to), {
      "aria-label": `${word} ${name}`,
      "data-key": `${key} ${word} ${name}`,
      disabled: to < count ? to < least : to > most,
    });
  return h(
    "span",
    { class: "stepper" },
    step("−", "Fewer", count - 1),
    name,
    step("+", "More", count + 1),
  );
}
