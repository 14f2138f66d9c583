// Saved documents of one kind, and the one that this tab has open. Each has a key of its own.
//
// No tab writes over what another has open or has changed: it saves a copy instead.

import { amendHistory } from "../common/link";
import { notify } from "../common/notice";
import { Claim } from "./claim";
import {
  askToPersist,
  forget,
  keep,
  keepForTab,
  keysUnder,
  load,
  loadForTab,
  newId,
} from "./local";

export interface Saved<T> {
  id: string;
  /** What the user has called it, if anything. */
  name: string;
  time: number;
  value: T;
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export class Documents<T> extends EventTarget {
  readonly #claim = new Claim();
  /** As this tab last read or wrote it. */
  #open?: Saved<T>;

  /** `describe` gives a title to a document that has no name. */
  constructor(
    readonly kind: string,
    readonly describe: (value: T) => string,
  ) {
    super();
    addEventListener("storage", ({ key }) => key?.includes(`/2/${kind}/`) && this.#changed());
  }

  get open(): Saved<T> | undefined {
    return this.#open;
  }

  /** The latest comes first. */
  all(): Saved<T>[] {
    const found = keysUnder(`${this.kind}/`).flatMap((key) => load<Saved<T>>(key) ?? []);
    return found.sort((a, b) => b.time - a.time);
  }

  title({ name, value }: Saved<T>): string {
    return name || this.describe(value);
  }

  /**
   * Opens what a visit asks for: the document that this entry of the history had, or the one with this id, or what a
   * link holds. Without any of them it gives nothing, and changes nothing.
   */
  visit(id: string | undefined, linked?: T): T | undefined {
    const saved = this.#get(history.state?.[this.kind]) ?? this.#get(id);
    if (!saved && id)
      throw new Error("That work is not saved in this browser. To share work, use Copy link.");
    if (!saved && linked === undefined) return undefined;
    this.#switchTo(saved ?? this.all().find((it) => isSame(it.value, linked)));
    return structuredClone(saved?.value ?? linked);
  }

  /** Opens what this tab last had, or else the latest. */
  resume(): T | undefined {
    this.#switchTo(this.#get(loadForTab(`last/${this.kind}`)) ?? this.all()[0]);
    return structuredClone(this.#open?.value);
  }

  /** What is saved next is a new document. */
  close(): void {
    this.#switchTo(undefined);
  }

  save(value: T, name?: string): void {
    const stored = this.#get(this.#open?.id);
    if (stored && isSame(stored.value, value) && name === undefined)
      return void (this.#open = stored);
    const isShared = stored && !(isSame(stored.value, this.#open!.value) && this.#claim.renew());
    if (isShared) notify("Another tab has this too, so your changes are saved as a copy.");
    const saved = {
      id: stored && !isShared ? stored.id : newId(),
      name: name ?? (stored?.name && isShared ? `${stored.name} (copy)` : (stored?.name ?? "")),
      time: Date.now(),
      value: structuredClone(value),
    };
    keep(`${this.kind}/${saved.id}`, saved);
    askToPersist();
    if (saved.id === this.#open?.id) this.#open = saved;
    else this.#switchTo(saved);
    this.#changed();
  }

  /** Saves a document without opening it, and gives its id. */
  add(value: T, name: string): string {
    const id = newId();
    keep(`${this.kind}/${id}`, { id, name, time: Date.now(), value });
    this.#changed();
    return id;
  }

  rename(id: string, name: string): void {
    const saved = this.#get(id);
    if (saved) keep(`${this.kind}/${id}`, { ...saved, name });
    if (this.#open?.id === id) this.#open.name = name;
    this.#changed();
  }

  remove(id: string): void {
    forget(`${this.kind}/${id}`);
    if (this.#open?.id === id) this.close();
    this.#changed();
  }

  /** Makes the present entry of the history lead back to the open document. */
  markHistory(): void {
    if (history.state?.[this.kind] !== this.#open?.id)
      amendHistory({ [this.kind]: this.#open?.id });
  }

  #get(id: string | undefined): Saved<T> | undefined {
    return id ? load<Saved<T>>(`${this.kind}/${id}`) : undefined;
  }

  #switchTo(saved: Saved<T> | undefined): void {
    this.#open = saved;
    this.#claim.moveTo(saved && `${this.kind}/${saved.id}`);
    if (saved) keepForTab(`last/${this.kind}`, saved.id);
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}
