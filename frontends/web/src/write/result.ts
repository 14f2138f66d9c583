// A result beside its statement, with a menu that copies it, saves it, or takes it to another section.

import { button, h, put } from "../common/dom";
import { href } from "../common/link";
import { notify } from "../common/notice";
import { picture, showView } from "../common/result";
import { copy, download } from "../common/transfer";
import { Engine } from "../engine/engine";
import type { Format, Place, Program, View } from "../engine/protocol";

/** It serves while the editor's own engine is busy. */
const spare = new Engine();

export class Result {
  readonly element: HTMLElement;

  constructor(
    readonly run: { program: Program; engine: Engine },
    readonly number: number,
    readonly view: View,
    readonly statement: Place,
  ) {
    this.element = withMenu(showView(view), () => this.#menu());
  }

  /** What the page does not have, an engine makes. One that has been stopped runs the program only as far as this result. */
  async export(format: Format): Promise<string> {
    const { plain, math, svg, text, is_game } = this.view;
    const isFormula = is_game && plain === text;
    const known = { text: plain, latex: isFormula ? math : null, svg, csv: null }[format];
    const { program, engine } = this.run;
    return (
      known ??
      (engine.isBusy ? spare : engine).ask(
        program,
        "export",
        { result: this.number, shown: text, format },
        { seconds: Infinity },
      )
    );
  }

  #menu(): HTMLElement[] {
    const exporting = (
      label: string,
      format: Format,
      use: (text: string) => unknown,
    ): HTMLElement =>
      button(label, () => this.export(format).then(use, (error: Error) => notify(error.message)));
    const [{ text }, [from, to]] = [this.run.program, this.statement];
    const [program, code] = [text.slice(0, from), text.slice(from, to)];
    const sections = this.view.is_game && !/^for\b/.test(code) ? ["Play", "Explore"] : [];
    return [
      exporting("Copy text", "text", copy),
      exporting("Copy LaTeX", "latex", copy),
      exporting("Save SVG", "svg", (text) => download("result.svg", text)),
      exporting("Save CSV", "csv", (text) => download("result.csv", text)),
      ...sections.map((name) =>
        h("a", { class: "button", href: href({ [name.toLowerCase()]: code, program }) }, name),
      ),
    ];
  }
}

export const showPicture = (svg: string): HTMLElement =>
  withMenu(picture(svg, "a picture"), () => [
    button("Save SVG", () => download("picture.svg", svg)),
  ]);

function withMenu(content: HTMLElement, items: () => HTMLElement[]): HTMLElement {
  const menu = h("div", { class: "menu" });
  const toggle = (): void => {
    put(menu, menu.firstChild ? [] : items());
    opener.ariaExpanded = String(menu.firstChild !== null);
  };
  const opener = button("⋯", toggle, {
    class: "more",
    "aria-label": "Use this result",
    "aria-expanded": "false",
  });
  return h("div", { class: "result" }, h("div", { class: "content" }, content), opener, menu);
}
