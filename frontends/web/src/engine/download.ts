// The engine's modules, each of which is fetched and compiled once for all workers. The two differ only in speed and size.

import { XzReadableStream } from "xz-decompress";
import fastUrl from "../../generated/fast/cgt_web_bg.xz?url";
import smallUrl from "../../generated/small/cgt_web_bg.xz?url";

/** The milliseconds from the first answer to the fetching of the fast module. */
const DELAY = 500;

let small: Promise<WebAssembly.Module> | undefined;
let fast: WebAssembly.Module | undefined;
let isUpgrading = false;

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(new XzReadableStream(response.body!), { headers }),
  );
}

/** The fast module if it has come, and otherwise the small one. After a failure, the next call tries again. */
export async function bestModule(): Promise<WebAssembly.Module> {
  small ??= compile(smallUrl).catch((error) => {
    small = undefined;
    throw error;
  });
  return fast ?? small;
}

/** Fetches the fast module, once, and then calls a function. If that fails, the small one goes on serving. */
export function upgrade(then: () => unknown): void {
  if (isUpgrading) return;
  isUpgrading = true;
  const take = (module: WebAssembly.Module): unknown => ((fast = module), then());
  setTimeout(() => compile(fastUrl).then(take, () => {}), DELAY);
}
