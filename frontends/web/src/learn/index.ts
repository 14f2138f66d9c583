// Learn: the course, and the exercises in a teacher's link.

import "./learn.css";
import { h, put } from "../common/dom";
import { amendHistory, href, type Link } from "../common/link";
import { PAGES, source } from "../manual/pages";
import { load, note } from "../storage/local";
import { sheetOf } from "../teach/sheet";
import { ExerciseCard, isSolved } from "./exercise";
import { exercisesOf, showLesson } from "./lesson";

const LESSONS = PAGES.filter((path) => path.startsWith("docs/course/"));

const [page, contents] = [h("div"), h("aside")];
export const element = h("section", { class: "reading" }, page, contents);

function list(texts: string[], current: number): void {
  const items = texts.map((text, place) => {
    const all = exercisesOf(text);
    const count = all.filter(isSolved).length;
    const link = h(
      "a",
      { href: href({ learn: String(place + 1) }), "aria-current": place === current && "page" },
      text.slice(2, text.indexOf("\n")),
    );
    return h(
      "li",
      {},
      link,
      count > 0 && h("small", {}, count === all.length ? "✓ done" : `${count} of ${all.length}`),
    );
  });
  put(contents, h("h2", {}, "The course"), h("ol", {}, items));
}

export const prepare = (): Promise<string[]> => Promise.all(LESSONS.map(source));

export function open(link: Link, texts: string[]): void {
  const sheet = sheetOf(link, link.exercise);
  if (sheet) {
    const { title, program, exercises } = sheet;
    list(texts, -1);
    const cards = exercises.map((it) => new ExerciseCard({ ...it, program }).element);
    return put(
      page,
      h("article", {}, h("h1", {}, title || (cards.length > 1 ? "Exercises" : "Exercise")), cards),
    );
  }
  const asked = Number(link.learn || load<number>("lesson"));
  const place = texts[asked - 1] ? asked - 1 : 0;
  note("lesson", place + 1);
  amendHistory({}, { learn: String(place + 1) });
  list(texts, place);
  const article = showLesson(LESSONS[place], texts[place], () => list(texts, place));
  if (place + 1 < texts.length)
    article.append(
      h("a", { class: "button primary", href: href({ learn: String(place + 2) }) }, "Next lesson"),
    );
  put(page, article);
}
