// The choices of side, first player and ending.

import { field, h, select } from "../common/dom";
import type { Player } from "../engine/protocol";
import type { Terms } from "./match";

export function settings(
  terms: Terms,
  hasEnding: boolean,
  onChange: (terms: Terms) => void,
): HTMLElement {
  const choice = (
    label: string,
    options: Record<string, string>,
    value: string,
    change: (value: string) => Partial<Terms>,
  ): HTMLElement => {
    const menu = select(options, {
      "data-key": label,
      onchange: () => onChange({ ...terms, ...change(menu.value) }),
    });
    menu.value = value;
    return field(label, menu);
  };
  const players = { Left: "Left", Right: "Right" };
  return h(
    "div",
    { class: "row settings" },
    choice("You are", { ...players, both: "both, with a friend" }, terms.side, (it) => ({
      side: it as Player,
    })),
    choice("First move", players, terms.first, (it) => ({ first: it as Player })),
    hasEnding &&
      choice(
        "Who cannot move",
        { normal: "loses", misere: "wins (misère)" },
        terms.isMisere ? "misere" : "normal",
        (it) => ({ isMisere: it === "misere" }),
      ),
  );
}
