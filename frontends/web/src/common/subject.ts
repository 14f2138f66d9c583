// The form in which a game is typed, with any definitions that it needs.

import { codeArea, codeInput, field, form, h } from "./dom";

export class Subject {
  readonly #code = codeInput({
    required: true,
    placeholder: "any game or sum, such as nim(3, 4) + domineering(3, 3)",
  });
  readonly #program = codeArea();
  readonly #details = h(
    "details",
    {},
    h("summary", {}, "Definitions, such as a ruleset of your own"),
    field("They run first", this.#program),
  );
  readonly element: HTMLElement;

  constructor(action: string, onSubmit: () => unknown) {
    const game = field("Game", this.#code);
    game.classList.add("wide");
    this.element = h(
      "div",
      { class: "subject" },
      form(onSubmit, game, h("button", { class: "primary" }, action)),
      this.#details,
    );
  }

  get code(): string {
    return this.#code.value;
  }

  get program(): string {
    return this.#program.value;
  }

  /** A field has one line, so a longer statement becomes a definition. */
  show(code: string, program = ""): void {
    const isLong = code.includes("\n");
    this.#code.value = isLong ? "game" : code;
    this.#program.value = program + (isLong ? `\nlet game = ${code}` : "");
  }
}
