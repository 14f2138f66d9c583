// One run of the editor's program, and the results that it leaves.

import { button, h } from "../common/dom";
import { errorBox } from "../common/notice";
import { download } from "../common/transfer";
import type { Engine } from "../engine/engine";
import { describe, Refusal, Superseded } from "../engine/errors";
import type { Event, Fault, Place, Program } from "../engine/protocol";
import { withFiles } from "../storage/programs";
import type { Editor } from "./editor";
import { Result, showPicture } from "./result";

/** The last run's results stay this long, so that a quick run does not flicker. */
const PATIENCE = 250;
const OVERFLOW = {
  plain: "There is too much output to show the rest. Save output has it.",
  unseen: "There is too much output to keep the rest.",
};

export class Run {
  readonly program: Program;
  readonly #shown = new Map<number, HTMLElement>();
  readonly #files = new Map<string, string>();
  /** All that it has put out, in order. */
  readonly #transcript: (string | Result)[] = [];
  #statement?: Place;
  #isOverflowing = false;

  constructor(
    readonly editor: Editor,
    readonly engine: Engine,
  ) {
    this.program = withFiles(editor.text);
  }

  /** Says how it ended, unless another run has taken its place. */
  async start(seconds: number): Promise<string | undefined> {
    const { editor, engine, program } = this;
    const isCurrent = (): boolean => editor.text === program.text;
    const [timer, start] = [
      setInterval(
        () => isCurrent() && this.#statement && editor.show(this.#shown, this.#statement[1]),
        PATIENCE,
      ),
      performance.now(),
    ];
    let ending;
    let reached = Infinity;
    try {
      await engine.ask(
        program,
        "run",
        { mode: "rich" },
        { seconds, listen: (it) => this.#hear(it) },
      );
      ending = `Done in ${((performance.now() - start) / 1000).toFixed(3)} s`;
    } catch (error) {
      if (error instanceof Superseded || !isCurrent()) return undefined;
      const { message } = error as Error;
      if (error instanceof Refusal) error.faults.forEach((fault) => this.#fail(fault));
      else
        this.#add(
          errorBox(message.includes("time limit") ? `${message}\nRun has no limit` : message),
        );
      [ending, reached] = [
        error instanceof Refusal ? "Ended at an error" : "Stopped",
        this.#statement?.[1] ?? -1,
      ];
    } finally {
      clearInterval(timer);
    }
    if (!isCurrent()) return undefined;
    editor.show(this.#shown, reached);
    editor.assistant.written = Object.fromEntries(this.#files);
    if (this.#files.size > 0) void editor.survey();
    return ending;
  }

  /** What it has put out so far, as the command would print it. */
  async output(): Promise<string> {
    const lines = [];
    for (const it of [...this.#transcript])
      lines.push(`${typeof it === "string" ? it : await it.export("text")}\n`);
    return lines.join("");
  }

  /** A fault inside a function stands beside the statement that called it. */
  #fail(fault: Fault): void {
    const [place, statement] = [this.editor.point(fault), this.#statement];
    const isEarlier = place && statement && place[0] < statement[0];
    const where =
      isEarlier || (fault.place && !place && !fault.place.file.startsWith("<"))
        ? `\non line ${fault.place!.line}${place ? "" : ` of ${fault.place!.file}`}`
        : "";
    this.#add(
      errorBox(describe({ ...fault, message: fault.message + where })),
      isEarlier ? undefined : place?.[1],
    );
  }

  #box(at = this.#statement?.[1] ?? 0): HTMLElement {
    const end = this.editor.lineEnd(at);
    if (!this.#shown.has(end)) this.#shown.set(end, h("div", { class: "outputs" }));
    return this.#shown.get(end)!;
  }

  #add(element: HTMLElement, at?: number): void {
    this.#box(at).append(element);
  }

  #hear(event: Event): void {
    if ("statement" in event) this.#statement = event.statement;
    else if ("result" in event) {
      const result = new Result(this, event.result, event.view, this.#statement!);
      this.#transcript.push(result);
      this.#add(result.element);
    } else if ("warnings" in event)
      event.warnings.forEach((it) => this.#add(h("div", { class: "warning" }, describe(it))));
    else if ("picture" in event) {
      this.#transcript.push(event.text);
      this.#add(showPicture(event.picture));
    } else if ("overflow" in event) {
      this.#isOverflowing = true;
      if (event.overflow === "unseen") this.#transcript.push(`(${OVERFLOW.unseen})`);
      this.#add(h("div", { class: "warning" }, OVERFLOW[event.overflow]));
    } else if ("line" in event) {
      this.#transcript.push(event.line);
      if (!this.#isOverflowing) this.#print(event.line);
    } else if ("file" in event) {
      const { file, text, append } = event;
      if (!this.#files.has(file))
        this.#add(button(`Save ${file}`, () => download(file, this.#files.get(file)!)));
      this.#files.set(
        file,
        (append ? (this.#files.get(file) ?? this.program.files[file] ?? "") : "") + text,
      );
    }
  }

  #print(line: string): void {
    const last = this.#box().lastElementChild;
    if (last?.tagName === "PRE") last.append(`\n${line}`);
    else this.#add(h("pre", {}, line.replace(/^\n/, "")));
  }
}
