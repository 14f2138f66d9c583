// A worker with the engine in it. Each section of the page has its own, so none waits for another.

import url from "../generated/cgt_web_bg.wasm?url";
import type { Call, Event, Fault, Reply, Requests, View } from "./protocol";

/** The seconds for whatever starts unasked, such as a program from a link. */
export const TIME_LIMIT = 10;

const compiled = fetch(url)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** The program is at fault. */
export class Refusal extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults.map(describe).join("\n"));
  }
}

/** The engine has gone, with all that it knew. */
export class Stopped extends Error {}

/** Something newer has taken its place, so nobody is told. */
export class Superseded extends Error {}

const inCall = ({ function: name, arguments: all }: Call): string =>
  // A function without a name is described in words.
  `in ${name}${all ? `${name.includes(" ") ? " of " : ""}(${all.join(", ")})` : ""}`;

export function describe({ message, calls, omitted_calls, notes, help }: Fault): string {
  const trace = calls.map(inCall);
  if (omitted_calls > 0) trace.splice(trace.length / 2, 0, `... ${omitted_calls} more calls ...`);
  return [message, ...trace, ...notes, help ?? ""].join("\n").trim();
}

interface Options {
  listen?: (event: Event) => void;
  seconds?: number;
}

interface Job extends Options {
  request: string;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

const busy = new Set<Engine>();
const stopButton = document.querySelector<HTMLButtonElement>("#stop")!;
stopButton.onclick = (): void => busy.forEach((engine) => engine.stop(new Stopped("stopped")));

export class Engine {
  #worker?: Worker;
  #jobs: Job[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  /** A helper's work is not the user's to stop. */
  constructor(readonly isHelper = false) {}

  ask<Kind extends keyof Requests>(
    kind: Kind,
    body: Requests[Kind][0],
    options: Options = {},
  ): Promise<Requests[Kind][1]> {
    const request = JSON.stringify({ [kind]: body }, (_, it) =>
      typeof it === "string" ? it.toWellFormed() : it,
    );
    return new Promise((resolve, reject) => {
      const job = { ...options, request, resolve: resolve as Job["resolve"], reject };
      if (this.#jobs.push(job) === 1) void this.#next();
    });
  }

  async view(code: string): Promise<View> {
    return (await this.ask("evaluate", { code, names: [], asJson: false })) as View;
  }

  async json<T>(code: string, names: Record<string, string> = {}): Promise<T> {
    return (await this.ask("evaluate", { code, names: Object.entries(names), asJson: true })) as T;
  }

  /** Drops whatever is being worked on. */
  supersede(): void {
    if (this.#jobs.length > 0) this.stop(new Superseded());
  }

  stop(why: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#jobs.splice(0).forEach((job) => job.reject(why));
    void this.#next();
  }

  async #next(): Promise<void> {
    const [job] = this.#jobs;
    clearTimeout(this.#timer);
    if (job && !this.isHelper) busy.add(this);
    else busy.delete(this);
    stopButton.disabled = busy.size === 0;
    if (!job) return;
    const module = await compiled.catch((error) =>
      this.stop(new Stopped(`the engine did not load: ${error}`)),
    );
    if (!module || job !== this.#jobs[0]) return;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(job.request);
    const { seconds = TIME_LIMIT } = job;
    const late = (): void => this.stop(new Stopped(`the time limit of ${seconds} s was reached`));
    if (seconds < Infinity) this.#timer = setTimeout(late, 1000 * seconds);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = (): void => {
      if (worker === this.#worker) this.stop(new Stopped("the engine did not start"));
    };
    worker.postMessage(module);
    return worker;
  }

  #receive(reply: Reply): void {
    if ("event" in reply) return this.#jobs[0]?.listen?.(reply.event);
    if ("crash" in reply) return this.stop(new Stopped(reply.crash));
    // Only a new worker gives memory back.
    if ("faults" in reply && reply.faults[0].kind === "memory_limit")
      return this.stop(new Refusal(reply.faults));
    const job = this.#jobs.shift();
    if ("faults" in reply) job?.reject(new Refusal(reply.faults));
    else job?.resolve(reply.answer);
    void this.#next();
  }
}
