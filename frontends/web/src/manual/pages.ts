// The pages of the manual and the course, from the repository's own files.

import { marked } from "marked";
import { h } from "../common/dom";
import { href, NotFound } from "../common/link";

const ROOT = "../../../../";
const texts = import.meta.glob<string>(["../../../../README.md", "../../../../docs/**/*.md"], {
  query: "?raw",
  import: "default",
});
const pictures = import.meta.glob<string>("../../../../docs/pictures/*.svg", {
  query: "?url",
  import: "default",
  eager: true,
});

export const PAGES = Object.keys(texts).map((path) => path.slice(ROOT.length));
export const source = (path: string): Promise<string> =>
  texts[ROOT + path]?.() ?? Promise.reject(new NotFound(`There is no page ${path}.`));

/** Where a link of a page goes on this site, if anywhere. */
export function linkTo(path: string, at: string): string | undefined {
  const [example, lesson] = [
    path.match(/^examples\/(.*)\.cgt$/),
    path.match(/^docs\/course\/(\d)/),
  ];
  if (example) return `#example=${example[1]}`;
  if (lesson) return href({ learn: lesson[1] });
  return PAGES.includes(path) ? href({ page: path, at }) : undefined;
}

export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, "")
    .replaceAll(" ", "-");

/** The inputs of a block of the REPL, after those that they need of the page's earlier inputs, to which they are added. */
function fromSession(block: string, earlier: string[]): string {
  const inputs = [...block.matchAll(/^cgt> ([^:].*)/gm)].map((it) => it[1]);
  const needed = earlier.reduceRight((later, input, place) => {
    const name = input.match(/^let (?:rec )?(\w+)/)?.[1];
    const isLastResult = !name && earlier.slice(place + 1).every((it) => it.startsWith("let "));
    const isNeeded = name
      ? new RegExp(`\\b${name}\\b`).test(later.join("\n"))
      : isLastResult && /\bans\b/.test(inputs[0] ?? "");
    return isNeeded ? [input, ...later] : later;
  }, inputs);
  earlier.push(...inputs);
  return needed.join("\n");
}

/** Only the project's own text comes here, since it is taken for markup. */
export function render(path: string, markdown: string): HTMLElement {
  const template = h("template");
  template.innerHTML = marked.parse(markdown, { async: false });
  const resolve = (relative: string | null): [string, string] => {
    const { pathname, hash } = new URL(relative ?? "", `file:///${path}`);
    return [pathname.slice(1), decodeURIComponent(hash.slice(1))];
  };
  const all = <Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
  ): NodeListOf<HTMLElementTagNameMap[Tag]> => template.content.querySelectorAll(tag);
  all("a").forEach((link) => {
    if (link.href.startsWith("https:")) return;
    const found = linkTo(...resolve(link.getAttribute("href")));
    if (found) link.href = found;
    else link.replaceWith(...link.childNodes);
  });
  all("img").forEach((image) => {
    const found = pictures[ROOT + resolve(image.getAttribute("src"))[0]];
    image.replaceWith(found ? h("img", { class: "picture", src: found, alt: image.alt }) : "");
  });
  for (const heading of [...all("h2"), ...all("h3")])
    heading.dataset.anchor = anchorOf(heading.textContent);
  const typed: string[] = [];
  all("pre").forEach((block) => {
    const code = block.querySelector(".language-cgt")
      ? block.textContent
          .replace(/ *# =>.*/g, "")
          .replace(/\n{3,}/g, "\n")
          .trim()
      : fromSession(block.textContent, typed);
    if (code) block.after(h("a", { class: "try", href: href({ code }) }, "Open in the editor"));
  });
  return h("article", {}, template.content);
}
