// A worker with the engine in it. Each section of the page has its own, so none waits for another.

import { bestModule, upgrade } from "./download";
import { Refusal, Stopped, Superseded } from "./errors";
import type { Event, Program, Reply, Requests } from "./protocol";

/** The seconds for whatever starts unasked, such as a program from a link. */
export const TIME_LIMIT = 10;

export interface Options {
  listen?: (event: Event) => void;
  seconds?: number;
}

interface Job extends Options {
  request: string;
  /** A helper needs no speed, and an export is quickest from the worker that has the result. */
  keepsWorker: boolean;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

let ready: Worker | undefined;
const busy = new Set<Engine>();
const stopButton = document.querySelector<HTMLButtonElement>("#stop")!;
stopButton.onclick = (): void => busy.forEach((engine) => engine.stop(new Stopped("stopped")));

export class Engine {
  #worker?: Worker;
  #module?: WebAssembly.Module;
  #jobs: Job[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  /** A helper's work is not the user's to stop. */
  constructor(readonly isHelper = false) {}

  get isBusy(): boolean {
    return this.#jobs.length > 0;
  }

  /** The program runs first, unless it was the last to run. */
  ask<Kind extends keyof Requests>(
    program: Program,
    kind: Kind,
    body: Requests[Kind][0],
    options: Options = {},
  ): Promise<Requests[Kind][1]> {
    const request = JSON.stringify({ program, request: { [kind]: body } }, (_, it) =>
      typeof it === "string" ? it.toWellFormed() : it,
    );
    return new Promise((resolve, reject) => {
      const job = {
        ...options,
        request,
        keepsWorker: this.isHelper || kind === "export",
        resolve: resolve as Job["resolve"],
        reject,
      };
      if (this.#jobs.push(job) === 1) void this.#next();
    });
  }

  /** Drops whatever is being worked on. */
  supersede(): void {
    if (this.isBusy) this.stop(new Superseded());
  }

  /** Ends the worker, and so many of its jobs. Another takes up the rest. */
  stop(why: Error, count = Infinity): void {
    this.#endWorker();
    this.#jobs.splice(0, count).forEach((job) => job.reject(why));
    void this.#next();
  }

  /**
   * A browser compiles code only as it is used. So the fast module answers the first request again, for nobody, and
   * its worker is then ready for the next.
   */
  static #rehearse({ request }: Job): void {
    const engine = new Engine(true);
    const end = (): unknown => (ready = engine.#worker);
    engine.#jobs.push({ request, keepsWorker: false, seconds: 1, resolve: end, reject: end });
    void engine.#next();
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #next(): Promise<void> {
    const [job] = this.#jobs;
    clearTimeout(this.#timer);
    if (job && !this.isHelper) busy.add(this);
    else busy.delete(this);
    stopButton.disabled = busy.size === 0;
    if (!job) return;
    const module = await bestModule().catch((error) =>
      this.stop(
        new Stopped(
          `the engine did not load (${error}); check the connection, and reload the page`,
        ),
      ),
    );
    if (!module || job !== this.#jobs[0]) return;
    if (module !== this.#module && !job.keepsWorker) this.#endWorker();
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(job.request);
    const { seconds = TIME_LIMIT } = job;
    const late = (): void =>
      this.stop(new Stopped(`the time limit of ${seconds} s was reached`), 1);
    if (seconds < Infinity) this.#timer = setTimeout(late, 1000 * seconds);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = ready ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = (): void => {
      if (worker === this.#worker)
        this.stop(
          new Stopped("the engine did not start; check the connection, and reload the page"),
        );
    };
    if (!ready) worker.postMessage(module);
    [this.#module, ready] = [module, undefined];
    return worker;
  }

  #receive(reply: Reply): void {
    if ("event" in reply) return this.#jobs[0]?.listen?.(reply.event);
    if ("crash" in reply) return this.stop(new Stopped(reply.crash), 1);
    // Only a new worker gives memory back.
    if ("faults" in reply && reply.faults[0].kind === "memory_limit")
      return this.stop(new Refusal(reply.faults), 1);
    const job = this.#jobs.shift();
    if (job && !this.isHelper) upgrade(() => Engine.#rehearse(job));
    if ("faults" in reply) job?.reject(new Refusal(reply.faults));
    else job?.resolve(reply.answer);
    void this.#next();
  }
}
