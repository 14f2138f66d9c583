// Manual: the pages, under the titles that the index gives them, and a search of them all.

import "./manual.css";
import { form, h, put } from "../common/dom";
import { amendHistory, forAddress, href, type Link } from "../common/link";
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
const finder = form(() => found.querySelector("a")?.click(), query);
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

export async function open({ page: asked, at, search = "" }: Link): Promise<void> {
  const path = asked || "docs/tutorial.md";
  const [index, text] = await forAddress(Promise.all([source("docs/README.md"), source(path)]));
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
  [shown, query.value] = [{ page: path, at }, search];
  await find();
  if (history.state?.scroll === undefined)
    page.querySelector(`[data-anchor="${CSS.escape(at ?? "")}"]`)?.scrollIntoView();
}
