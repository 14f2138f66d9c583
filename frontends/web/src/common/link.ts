// Links, which are a stored format: `#name=value&name=value`, percent-encoded. The first name is the section.

const VERSION = 2;
/** Only these start a field, so a program in a link may hold a bare `&`. */
const LATER_FIELD = /&(?=(?:v|program|game|ask|first|side|ending|at|moves|layouts|search)=)/;

export type Link = Record<string, string | undefined>;

export interface Section {
  element: HTMLElement;
  /** Downloads what a link needs. The section comes into view only after that, so nothing typed in it is written over. */
  prepare?(link: Link): Promise<unknown>;
  open(link: Link, loaded: unknown): unknown;
}

/** A link names something that the site does not have. */
export class NotFound extends Error {}

export function readLink(hash: string): Link {
  const fields = hash.slice(1).split(LATER_FIELD);
  // Unlike decodeURIComponent, this takes a stray % as itself.
  const link = Object.fromEntries(
    new URLSearchParams(fields.map((it) => it.replace(/[+&]/g, encodeURIComponent)).join("&")),
  );
  if (Number(link.v) > VERSION)
    throw new Error("This link was made by a later version of the playground.");
  return link;
}

export function href(link: Link): string {
  const fields = Object.entries({ ...link, v: String(VERSION) }).filter(
    ([, value], place) => value || place === 0,
  );
  // A closing bracket would end the link in Markdown.
  const encode = (text = ""): string =>
    encodeURIComponent(text.toWellFormed()).replaceAll("(", "%28").replaceAll(")", "%29");
  return `#${fields.map(([name, value]) => `${name}=${encode(value)}`).join("&")}`;
}

export const absolute = (link: Link): string => new URL(href(link), location.href).href;

/** The address that the page shows. Until another has loaded, the old page works on, and must not write over it. */
let shown: string | undefined;

export function setShown(hash: string | undefined): void {
  shown = hash;
}

/** Adds to what the browser keeps with the present entry of its history, and perhaps changes the address. */
export function amendHistory(state: object, link?: Link): void {
  if (location.hash !== shown) return;
  try {
    history.replaceState({ ...history.state, ...state }, "", link && href(link));
    shown = location.hash;
  } catch {
    // Browsers limit how often the address may change. The work is saved all the same.
  }
}

/** The data in a field of a link, which may have been cut short on its way. */
export function readData(field: string): unknown {
  try {
    return JSON.parse(field);
  } catch {
    throw new Error("This link is damaged. Perhaps a part of it was lost when it was copied.");
  }
}
