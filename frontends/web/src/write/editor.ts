// The editor, with the results that stand beside its lines.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { h } from "../common/dom";
import type { Fault, Place } from "../engine/protocol";
import { Assistant } from "./assistant";

/** A place in the line that a decoration belongs to. A result starts the line after its own. */
const anchorOf = (at: number, { spec }: Decoration): number =>
  spec.side < 0 ? Math.max(at - 1, 0) : at;

/** The decorations after an edit, less those of the lines that it replaces whole. */
function surviving(old: DecorationSet, { changes, startState }: Transaction): DecorationSet {
  changes.iterChangedRanges((filterFrom, to) => {
    const filter = (at: number, _: number, decoration: Decoration): boolean => {
      const line = startState.doc.lineAt(anchorOf(at, decoration));
      return line.from < filterFrom || to < line.to;
    };
    if (filterFrom < to) old = old.update({ filter, filterFrom, filterTo: to + 1 });
  });
  return old.map(changes);
}

/** Decorations that follow the edits until they are replaced. */
class Layer {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, edit) =>
      edit.effects.find((it) => it.is(this.#replace))?.value ?? surviving(old, edit),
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

export class Editor {
  readonly view = new EditorView();
  readonly assistant = new Assistant();
  readonly #colours = new Layer();
  readonly #results = new Layer();
  readonly #extensions: Extension;
  #written: Diagnostic[] = [];
  #raised: Diagnostic[] = [];

  constructor(onEdit: () => void, onRun: () => void) {
    this.#extensions = [
      history(),
      this.assistant.extension,
      keymap.of([
        { key: "Mod-Enter", run: () => (onRun(), true) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      lineNumbers(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        this.#raised = [];
        void this.survey();
        onEdit();
      }),
      this.#colours.field,
      this.#results.field,
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(doc: string) {
    this.view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.#raised = [];
    void this.survey();
  }

  /** Colours the text, and underlines what is wrong with it. */
  async survey(): Promise<void> {
    const { doc } = this.view.state;
    const found = await this.assistant.survey(doc.toString());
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

  /** Underlines a fault of a run, and gives its place, if it is in this text. */
  point({ place, message }: Fault): Place | undefined {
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
    return [from, to];
  }

  lineEnd(at: number): number {
    return this.view.state.doc.lineAt(at).to;
  }

  type(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** Puts each element beside the line that ends at its key. What stood beside the lines after `reached` stays, as out of date. */
  show(results: Map<number, HTMLElement>, reached = Infinity): void {
    const { state } = this.view;
    const all = new Map(results);
    state.field(this.#results.field).between(0, state.doc.length, (at, _, decoration) => {
      const [end, element] = [
        this.lineEnd(anchorOf(at, decoration)),
        (decoration.spec.widget as Shown | undefined)?.element,
      ];
      if (element && end > reached && !all.has(end) && !element.querySelector(".error")) {
        element.classList.add("earlier");
        all.set(end, element);
      }
    });
    // CodeMirror drops the line break after a block that ends a line, when one types there. So a result starts the next line.
    const ranges = [...all].flatMap(([end, element]) => {
      const side = end < state.doc.length ? -1 : 1;
      return [
        Decoration.line({ class: "answered" }).range(state.doc.lineAt(end).from),
        Decoration.widget({ widget: new Shown(element), block: true, side }).range(
          side < 0 ? end + 1 : end,
        ),
      ];
    });
    this.#results.set(this.view, ranges);
    this.view.requestMeasure();
  }
}
