// The editor. Its colours, faults, completions and help all come from the engine.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
  WidgetType,
} from "@codemirror/view";
import { h, notify } from "./dom";
import { Engine } from "./engine";
import type { Fault } from "./protocol";

const helper = new Engine(true);

/** Decorations that follow the edits until they are replaced. */
class Layer {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, edit) =>
      edit.effects.find((it) => it.is(this.#replace))?.value ?? old.map(edit.changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, ranges: Parameters<typeof Decoration.set>[0]): void {
    view.dispatch({ effects: this.#replace.of(Decoration.set(ranges, true)) });
  }
}

class Shown extends WidgetType {
  constructor(readonly element: HTMLElement) {
    super();
  }

  eq(other: Shown): boolean {
    return other.element === this.element;
  }

  toDOM(): HTMLElement {
    return h("div", { class: "beside" }, this.element);
  }
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/\\\S*|[\p{L}_][\p{L}\d_]{2,}/u)) return null;
  const { from, options } = await helper.ask("complete", {
    text: context.state.doc.toString(),
    at: context.pos,
  });
  return {
    from,
    options: options.map(({ label, text, detail }) => ({
      label,
      apply: text,
      detail: detail.replace(label, ""),
    })),
  };
}

async function help(view: EditorView, at: number): Promise<Tooltip | null> {
  if (view.dom.querySelector(".beside:hover")) return null;
  const found = await helper.ask("hover", { text: view.state.doc.toString(), at });
  return (
    found && {
      pos: found.place[0],
      end: found.place[1],
      create: () => ({ dom: h("pre", { class: "help" }, found.help) }),
    }
  );
}

export class Editor {
  readonly view = new EditorView();
  readonly #colours = new Layer();
  readonly #results = new Layer();
  readonly #extensions: Extension;
  #written: Diagnostic[] = [];
  #raised: Diagnostic[] = [];

  constructor(onEdit: () => void, onRun: () => void) {
    const explain = (view: EditorView): void =>
      void help(view, view.state.selection.main.head).then((it) =>
        notify(it?.create(view).dom.textContent ?? "There is no name here."),
      );
    this.#extensions = [
      history(),
      keymap.of([
        { key: "Mod-Enter", run: () => (onRun(), true) },
        { key: "F1", run: (view) => (explain(view), true) },
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      autocompletion({ override: [complete], icons: false }),
      hoverTooltip(help),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        void this.#survey();
        onEdit();
      }),
      this.#colours.field,
      this.#results.field,
    ];
    // A picture has its height only when it has loaded.
    this.view.dom.addEventListener("load", () => this.view.requestMeasure(), true);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(doc: string) {
    this.view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    void this.#survey();
  }

  async #survey(): Promise<void> {
    const { doc } = this.view.state;
    this.#raised = [];
    const found = await helper.ask("survey", { text: doc.toString() }).catch(() => null);
    if (!found || doc !== this.view.state.doc) return;
    this.#colours.set(
      this.view,
      found.colours.map(([place, name]) => Decoration.mark({ class: `is${name}` }).range(...place)),
    );
    this.#written = found.faults.map(({ place: [from, to], message }) => ({
      from,
      to,
      message,
      severity: "error",
    }));
    this.#mark();
  }

  #mark(): void {
    const isNew = (fault: Diagnostic): boolean =>
      !this.#written.some((it) => it.from === fault.from);
    this.view.dispatch(
      setDiagnostics(this.view.state, [...this.#written, ...this.#raised.filter(isNew)]),
    );
  }

  /** Underlines a fault of a run, and gives where it ends, if it is in this text. */
  point({ place, message }: Fault): number | undefined {
    if (place?.file !== "<program>") return undefined;
    const offset = (number: number, column: number): number => {
      const line = this.view.state.doc.line(Math.min(number, this.view.state.doc.lines));
      return line.from + [...line.text].slice(0, column - 1).join("").length;
    };
    const [from, to] = [offset(place.line, place.column), offset(place.end_line, place.end_column)];
    this.#raised = [
      ...this.#raised.filter((it) => it.from !== from),
      { from, to, message, severity: "error" },
    ];
    this.#mark();
    return to;
  }

  lineEnd(at: number): number {
    return this.view.state.doc.lineAt(at).to;
  }

  /** Puts each element beside the line that ends at its key. */
  show(results: Map<number, HTMLElement>): void {
    const ranges = [...results].flatMap(([end, element]) => [
      Decoration.line({ class: "answered" }).range(this.view.state.doc.lineAt(end).from),
      Decoration.widget({ widget: new Shown(element), block: true, side: 1 }).range(end),
    ]);
    this.#results.set(this.view, ranges);
    this.view.requestMeasure();
  }
}
