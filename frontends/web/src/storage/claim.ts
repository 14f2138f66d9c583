// Which tab is working on a saved document. The first to open it has it, until it closes or falls silent.

import { forget, load, newId, note } from "./local";

const PREFIX = "cgt/open/";
/** In milliseconds. A tab in the background may get a turn only once a minute. */
const [RENEWAL, EXPIRY] = [20_000, 150_000];
const TAB = newId();

type Holder = { tab: string; time: number };

export class Claim {
  #key?: string;

  constructor() {
    setInterval(() => this.renew(), RENEWAL);
    addEventListener("pageshow", () => this.renew());
    addEventListener("pagehide", () => this.#release());
  }

  moveTo(key: string | undefined): void {
    this.#release();
    this.#key = key;
    this.renew();
  }

  /** Says whether this tab has the document. */
  renew(): boolean {
    if (this.#key === undefined) return false;
    const holder = load<Holder>(this.#key, PREFIX);
    if (holder && holder.tab !== TAB && Date.now() - holder.time < EXPIRY) return false;
    note(this.#key, { tab: TAB, time: Date.now() }, PREFIX);
    return true;
  }

  #release(): void {
    if (this.#key && load<Holder>(this.#key, PREFIX)?.tab === TAB) forget(this.#key, PREFIX);
  }
}
