// The engine's own thread, which the page ends to stop it.

import { initSync } from "../../generated/small/cgt_web.js";
import type { Event, Reply } from "./protocol";
import { resumeWith, withOwnStack } from "./stack";

let answer: () => Promise<void> | void;
let request: string;
let panic: string | undefined;

const send = (reply: Reply): void => postMessage(reply);

Object.assign(globalThis, {
  report(text: string): void {
    const event = JSON.parse(text) as Event;
    if ("panic" in event) panic = event.panic;
    else send({ event });
  },
  request: (): string => request,
  reply: (text: string): void => send(JSON.parse(text) as Reply),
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

// The page sends a request only when the one before has its reply.
onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>): Promise<void> => {
  try {
    if (typeof data === "string") {
      request = data;
      return await answer();
    }
    const exports = initSync({ module: data });
    answer = withOwnStack(exports.answer);
    resumeWith(exports.resume);
  } catch (error) {
    send({ crash: cause(error) });
  }
};
