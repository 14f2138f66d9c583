// The engine's own thread, which the page ends to stop it.

import { Engine, initSync } from "../generated/cgt_web.js";
import type { Event, Reply } from "./protocol";

let engine: Engine;
let panic: string | undefined;
/** Calls the engine on a new stack, in a browser that can. */
let resume: (() => Promise<void>) | undefined;
/** The first trap on such a stack. Each stack below it then traps too. */
let trap: unknown;

const send = (reply: Reply): void => postMessage(reply);

Object.assign(globalThis, {
  report(text: string): void {
    const event = JSON.parse(text) as Event;
    if ("panic" in event) panic = event.panic;
    else send({ event });
  },
  on_new_stack(): void {
    resume?.().catch((error: unknown) => (trap ??= error));
  },
});

/** Why the module trapped. Only a refusal of memory does so without a word. */
function cause(error: unknown): string {
  if (/call stack|too much recursion|out of bounds/i.test(String(error))) {
    return "the recursion is too deep for a browser; the command `cgt` can go much deeper";
  }
  if (panic && !panic.includes("capacity overflow"))
    return `cgt has met a bug of its own: ${panic}`;
  return "the browser has no more memory for this computation";
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  try {
    if (typeof data === "string") return send(JSON.parse(engine.ask(data)) as Reply);
    const { promising } = WebAssembly as { promising?: (f: () => void) => () => Promise<void> };
    const exports = initSync({ module: data });
    resume = promising?.(exports.resume);
    engine = Engine.start();
  } catch (error) {
    setTimeout(() => send({ crash: cause(trap ?? error) }));
  }
};
