// The browser's storage. The keys hold the version of the format, so a later one can migrate them.

import { notify } from "../common/notice";

export const PREFIX = "cgt/2/";

/** Some browsers throw as soon as their storage is named. */
function guarded<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const load = <T>(key: string, prefix = PREFIX): T | undefined =>
  guarded(() => JSON.parse(localStorage.getItem(prefix + key) ?? "") as T);

/** Says whether it is kept. */
export function keep(key: string, value: unknown): boolean {
  const isKept = guarded(() => (localStorage.setItem(PREFIX + key, JSON.stringify(value)), true));
  if (!isKept) notify("This browser cannot keep your work. Download it, or copy its link.");
  return isKept ?? false;
}

export const forget = (key: string, prefix = PREFIX): void =>
  guarded(() => localStorage.removeItem(prefix + key));

export const keysUnder = (start: string, prefix = PREFIX): string[] =>
  (guarded(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix + start))
    .map((key) => key.slice(prefix.length));

/** Keeps a value without a word if that fails. */
export const note = (key: string, value: unknown, prefix = PREFIX): void =>
  guarded(() => localStorage.setItem(prefix + key, JSON.stringify(value)));

/** Each tab has its own value. A new tab starts from the latest of any. */
export function keepForTab(key: string, value: unknown): void {
  guarded(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
  note(key, value);
}

export const loadForTab = <T>(key: string): T | undefined =>
  guarded(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "") as T) ?? load<T>(key);

let hasAsked = false;

/** Asks the browser not to clear the storage when the site has gone unvisited. */
export function askToPersist(): void {
  if (!hasAsked) void navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export const newId = (): string => Math.random().toString(36).slice(2, 12);
