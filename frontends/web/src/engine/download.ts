// The engine's module, which is fetched and compiled once for all workers.

import { XzReadableStream } from "xz-decompress";
import url from "../../generated/cgt_web_bg.xz?url";

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(new XzReadableStream(response.body!), { headers }),
  );
}

/** After a failure, the next call tries again. */
export const download = (): Promise<WebAssembly.Module> =>
  (compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  }));
