// What a first visitor reads.

import { h } from "../common/dom";

export const introduction = h(
  "div",
  { class: "introduction" },
  h("h1", {}, "Who wins, and by how much?"),
  h(
    "p",
    {},
    "cgt works out the exact values of games such as Nim, Domineering and Hackenbush, and of games that you invent. It all runs in this page.",
  ),
  h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: "#learn" }, "New to this? Start the course"),
    h("a", { class: "button", href: "#games" }, "Play a game"),
  ),
);
