// The form in which a game is typed, with any definitions that it needs.

import { keepForTab, loadForTab } from "../storage/local";
import { codeArea, codeInput, field, form, h } from "./dom";

/** Definitions that have been typed, and those that they were typed over. */
interface Typed {
  program: string;
  over: string;
}

export class Subject {
  #shown = "";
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

  constructor(
    readonly action: string,
    onSubmit: () => unknown,
  ) {
    const game = field("Game", this.#code);
    game.classList.add("wide");
    this.element = h(
      "div",
      { class: "subject" },
      form(onSubmit, game, h("button", { class: "primary" }, action)),
      this.#details,
    );
    this.#program.oninput = (): void =>
      keepForTab(`typed/${action}`, { program: this.program, over: this.#shown });
    this.show("");
  }

  get code(): string {
    return this.#code.value;
  }

  get program(): string {
    return this.#program.value;
  }

  /** A field has one line, so a longer statement becomes a definition. Definitions that were typed and never used stay. */
  show(code: string, program = ""): void {
    const [key, isLong] = [`typed/${this.action}`, code.includes("\n")];
    const typed = loadForTab<Typed | false>(key);
    this.#shown = program + (isLong ? `\nlet game = ${code}` : "");
    const isWaiting =
      typed && typed.program !== this.#shown && ["", typed.over].includes(this.#shown);
    if (typed && typed.program === this.#shown) keepForTab(key, false);
    [this.#code.value, this.#program.value] = [
      isLong ? "game" : code,
      isWaiting ? typed.program : this.#shown,
    ];
    this.#details.open ||= Boolean(isWaiting);
  }
}
