// The reference is too long for one page, so it is shown one topic at a time.

import { anchorOf } from "./pages";

export const REFERENCE = "docs/reference.md";

/** The topic that has this anchor, or else the index, in which each name is then a link. */
export function topicOf(markdown: string, at = ""): string {
  const [index, ...topics] = markdown.split(/^(?=## )/m);
  const has = (topic: string): boolean =>
    [...topic.matchAll(/^#{2,3} (.*)/gm)].some((it) => anchorOf(it[1]) === at);
  const topic = topics.find(has);
  if (topic) return `[The reference](${REFERENCE.slice("docs/".length)})\n\n${topic}`;
  const anchors = new Map(
    [...markdown.matchAll(/^### (`(\w+).*)/gm)].map(([, heading, name]) => [
      name,
      anchorOf(heading),
    ]),
  );
  return index.replace(/`(\w+)`/g, (code, name) =>
    anchors.has(name) ? `[${code}](#${anchors.get(name)})` : code,
  );
}
