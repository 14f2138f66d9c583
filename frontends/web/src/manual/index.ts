// Manual: the pages, under the titles that the index gives them, and a search of them all.

import "./manual.css";
import { form, h, put } from "../common/dom";
import { amendHistory, href, type Link } from "../common/link";
import { attempt } from "../common/notice";
import { linkTo, render, source } from "./pages";
import { REFERENCE, topicOf } from "./reference";
import { search } from "./search";

const query = h("input", {
  type: "search",
  placeholder: "Search the manual",
  "aria-label": "Search the manual",
  oninput: find,
});
const [found, page, contents] = [
  h("div", { class: "found", role: "status" }),
  h("div"),
  h("aside"),
];
const finder = form(followFirst, query);
export const element = h(
  "section",
  { class: "reading manual" },
  h("div", {}, finder, found, page),
  contents,
);

let shown: Link = {};

async function find(): Promise<void> {
  const words = query.value.trim();
  amendHistory({}, { ...shown, search: words });
  page.hidden = words !== "";
  if (!words) return put(found);
  await attempt(found, async () => {
    const items = (await search(words)).map(({ path, page, heading, at, text }) =>
      h(
        "li",
        {},
        h("a", { href: linkTo(path, at) }, heading),
        heading !== page && h("small", {}, page),
        h("p", {}, text),
      ),
    );
    if (words === query.value.trim())
      put(found, items.length > 0 ? h("ul", {}, items) : `No section has all of “${words}”.`);
  });
}

/** Enter may come before the pages do, and what is listed until then is for other words. */
async function followFirst(): Promise<void> {
  const [finding, words, address] = [find(), query.value, location.hash];
  await finding;
  if (words === query.value && address === location.hash) found.querySelector("a")?.click();
}

const pathOf = (link: Link): string => link.page || "docs/tutorial.md";

/** With the pages come the words in the search box, by which `open` knows whether more were typed meanwhile. */
export const prepare = (link: Link): Promise<string[]> =>
  Promise.all([source("docs/README.md"), source(pathOf(link)), query.value]);

export async function open(link: Link, [index, text, typed]: string[]): Promise<void> {
  const [path, { at, search = "" }] = [pathOf(link), link];
  const titles = [...index.matchAll(/^\| \[(.*?)\]\(((?!course)\w\S*\.md)\)/gm)].map(
    ([, title, name]) =>
      h(
        "li",
        {},
        h(
          "a",
          {
            href: href({ page: `docs/${name}` }),
            "aria-current": `docs/${name}` === path && "page",
          },
          title,
        ),
      ),
  );
  put(contents, h("h2", {}, "Contents"), h("ul", {}, titles));
  put(page, render(path, path === REFERENCE ? topicOf(text, at) : text));
  shown = { page: path, at };
  if (query.value === typed) query.value = search;
  await find();
  if (history.state?.scroll === undefined)
    page.querySelector(`[data-anchor="${CSS.escape(at ?? "")}"]`)?.scrollIntoView();
}
