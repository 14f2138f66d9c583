// The browser's storage. The keys hold the version of the format, so a later one can migrate them.

const PREFIX = "cgt/2/";
/** Work that the storage has refused stays in this tab, and in its own storage if that has room. */
const REFUSED = "cgt/refused";

/** Some browsers throw as soon as their storage is named. */
export function guarded<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const refused = new Map<string, string>(
  guarded(() => JSON.parse(sessionStorage.getItem(REFUSED) ?? "")),
);
const warning = document.querySelector<HTMLElement>("#unsaved")!;
warning.hidden = refused.size === 0;
addEventListener("beforeunload", (event) => refused.size > 0 && event.preventDefault());

function setRefused(key: string, text?: string): void {
  if (text !== undefined) refused.set(key, text);
  else if (!refused.delete(key)) return;
  guarded(() => sessionStorage.setItem(REFUSED, JSON.stringify([...refused])));
  warning.hidden = refused.size === 0;
}

export const load = <T>(key: string, prefix = PREFIX): T | undefined =>
  guarded(
    () => JSON.parse(refused.get(prefix + key) ?? localStorage.getItem(prefix + key) ?? "") as T,
  );

/** Keeps work. If it cannot be stored, the page says so until it has been. */
export function keep(key: string, value: unknown): void {
  setRefused(PREFIX + key, note(key, value) ? undefined : JSON.stringify(value));
}

/** Stores a value if there is room, and says whether there was. */
export const note = (key: string, value: unknown, prefix = PREFIX): boolean =>
  guarded(() => (localStorage.setItem(prefix + key, JSON.stringify(value)), true)) ?? false;

/** The room that this frees goes to any work that was refused. */
export function forget(key: string, prefix = PREFIX): void {
  guarded(() => localStorage.removeItem(prefix + key));
  setRefused(prefix + key);
  for (const [key, text] of refused) if (note(key, JSON.parse(text), "")) setRefused(key);
}

export const keysUnder = (start: string, prefix = PREFIX): string[] =>
  [...new Set([...(guarded(() => Object.keys(localStorage)) ?? []), ...refused.keys()])]
    .filter((key) => key.startsWith(prefix + start))
    .map((key) => key.slice(prefix.length));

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
