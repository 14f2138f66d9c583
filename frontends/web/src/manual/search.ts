// Searching the manual, section by section.

import { anchorOf, PAGES, source } from "./pages";

export interface Passage {
  path: string;
  /** The title of its page. */
  page: string;
  heading: string;
  at: string;
  text: string;
}

const MOST_FOUND = 30;
const CONTEXT = 70;

const folded = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("_", " ");

/** The sections of a page, as plain text. A `#` in a block of code starts none. */
function passages(path: string, markdown: string): Passage[] {
  const plain = (text: string): string =>
    text
      .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
      .replace(/```\w*|`|\|?-{3,}/g, "")
      .replace(/\s+/g, " ")
      .trim();
  const [page, ...sections] = markdown.split(/^#{2,3} /m);
  const title = plain(page.slice(2, page.indexOf("\n")));
  return [page.slice(2), ...sections].map((section, place) => {
    const [heading, text] = [
      plain(section.slice(0, section.indexOf("\n"))),
      plain(section.slice(section.indexOf("\n"))),
    ];
    return { path, page: title, heading, at: place > 0 ? anchorOf(heading) : "", text };
  });
}

/** The sections that have all the words. Those that have them in their headings come first. */
export async function search(query: string): Promise<Passage[]> {
  const [phrase, all] = [
    folded(query)
      .replace(/\(\)?$/, "")
      .trim(),
    await Promise.all(PAGES.map(async (path) => passages(path, await source(path)))),
  ];
  const words = phrase.split(/\s+/);
  const score = ({ heading, text, page, path }: Passage): number => {
    const [title, body] = [folded(heading), folded(`${text} ${page}`)];
    if (!words.every((word) => title.includes(word) || body.includes(word))) return 0;
    const mentions = Math.min(5, body.split(phrase).length - 1);
    const weight = /proofs|architecture|performance/.test(path) ? 0.5 : 1;
    return (
      weight *
      (1 +
        mentions +
        8 * words.filter((it) => title.includes(it)).length +
        (title.startsWith(phrase) ? 6 : 0) +
        (title === phrase ? 100 : 0))
    );
  };
  const found = all.flat().map((passage) => [passage, score(passage)] as const);
  const best = found.filter(([, score]) => score > 0).sort((a, b) => b[1] - a[1]);
  return best
    .slice(0, MOST_FOUND)
    .map(([passage]) => ({ ...passage, text: excerpt(passage, words[0]) }));
}

function excerpt({ heading, text }: Passage, word: string): string {
  const start = folded(heading).includes(word)
    ? 0
    : Math.max(0, folded(text).indexOf(word) - CONTEXT);
  const end = start + 3 * CONTEXT;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}
