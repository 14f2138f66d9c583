// Colours, faults, completions and help for the editor, all of which come from an engine of its own.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { h } from "../common/dom";
import { notify } from "../common/notice";
import { Engine } from "../engine/engine";
import type { Requests } from "../engine/protocol";
import { withFiles } from "../storage/programs";

/** Takes the chosen completion, or else the first. */
function accept(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Assistant {
  readonly #engine = new Engine(true);
  /** The files that the last run wrote. */
  written: Record<string, string> = {};

  readonly extension: Extension = [
    keymap.of([
      { key: "F1", run: (view) => (void this.#explain(view), true) },
      { key: "Tab", run: accept },
    ]),
    // Nothing is chosen unasked, so Enter starts a new line.
    autocompletion({
      override: [(it) => this.#complete(it)],
      icons: false,
      selectOnOpen: false,
      interactionDelay: 0,
    }),
    hoverTooltip((view, at) => this.#tooltip(view, at)),
  ];

  survey(text: string): Promise<Requests["survey"][1] | null> {
    return this.#ask("survey", { text });
  }

  #ask<Kind extends "survey" | "complete" | "hover">(
    kind: Kind,
    body: Requests[Kind][0],
  ): Promise<Requests[Kind][1] | null> {
    const files = /\buse\b/.test(body.text)
      ? { ...withFiles(body.text).files, ...this.written }
      : {};
    return this.#engine.ask({ text: "", files }, kind, body).catch(() => null);
  }

  async #complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/\\\S*|[\p{L}_][\p{L}\d_]{2,}/u)) return null;
    const found = await this.#ask("complete", {
      text: context.state.doc.toString(),
      at: context.pos,
    });
    const options = found?.options.map(({ label, text, detail }) => ({
      label,
      apply: text,
      detail: detail.replace(label, ""),
    }));
    return found && { from: found.from, options: options! };
  }

  async #tooltip(view: EditorView, at: number): Promise<Tooltip | null> {
    if (view.dom.querySelector(".beside:hover")) return null;
    const found = await this.#ask("hover", { text: view.state.doc.toString(), at });
    return (
      found && {
        pos: found.place[0],
        end: found.place[1],
        create: () => ({ dom: h("pre", { class: "help" }, found.help) }),
      }
    );
  }

  async #explain({ state }: EditorView): Promise<void> {
    const found = await this.#ask("hover", {
      text: state.doc.toString(),
      at: state.selection.main.head,
    });
    notify(found?.help ?? "There is no name here.");
  }
}
