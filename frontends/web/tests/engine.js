// The engine as the site has it, in this thread.

import { readFileSync } from "node:fs";

const generated = new URL("../generated/fast/", import.meta.url);
const module = new WebAssembly.Module(readFileSync(new URL("cgt_web_bg.wasm", generated)));
let [bindings, traps] = [undefined, 0];

/** Runs a program, and gives the events that the page would get, with any `faults` or `trap`. */
export async function run(program, mode) {
  // A trap spoils the instance, and a copy of the bindings holds only one.
  bindings ??= await import(`${generated}cgt_web.js?${traps}`);
  bindings.initSync({ module });
  const events = [];
  let faults;
  Object.assign(globalThis, {
    request: () =>
      JSON.stringify({ program: { text: program, files: {} }, request: { run: { mode } } }),
    report: (text) => events.push(JSON.parse(text)),
    reply: (text) => ({ faults } = JSON.parse(text)),
  });
  try {
    bindings.answer();
    return { events, faults };
  } catch (trap) {
    [bindings, traps] = [undefined, traps + 1];
    return { events, trap };
  }
}
