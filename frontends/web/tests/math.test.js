// What notebooks get to typeset, set by MathJax as JupyterLab has it, and by KaTeX as VS Code has.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import katex from "katex";
import mathjax from "mathjax";
import { run } from "./engine.js";
import { ROOT } from "./site.js";

const MathJax = await mathjax.init({
  loader: { load: ["input/tex", "[tex]/textmacros"] },
  // An unknown command is an error, and not merely red.
  tex: { packages: ["base", "ams", "textmacros"] },
});

/** The characters that MathJax shows. */
function set(math) {
  const markup = MathJax.tex2mml(math);
  assert.doesNotMatch(markup, /merror/, math);
  katex.renderToString(math, { strict: false });
  const entities = { lt: "<", gt: ">", amp: "&", quot: '"' };
  return markup
    .replace(/\s*<[^>]*>\s*/g, "")
    .replace(/&#x(\w+);|&(\w+);/g, (_, hex, name) =>
      hex ? String.fromCodePoint(parseInt(hex, 16)) : entities[name],
    );
}

const views = async (program) => (await run(program, "rich")).events.flatMap((it) => it.view ?? []);
const formulas = (view) =>
  [
    view,
    ...(view.table?.lines.flat() ?? []),
    ...(view.explanation?.flatMap((line) => line.parts) ?? []),
  ].flatMap((it) => it.math ?? []);

test("every example of the reference is set, as a result and by `latex`", async () => {
  const reference = readFileSync(`${ROOT}/docs/reference.md`, "utf8");
  let [shown, exported] = [0, 0];
  for (const [, program] of reference.matchAll(/```cgt\r?\n(.*?)```/gs)) {
    for (const math of (await views(program)).flatMap(formulas)) {
      assert.doesNotMatch(set(math), /\\/, math);
      shown += 1;
    }
    if (/^(print|explain|draw)\(/m.test(program)) continue;
    const wrapped = program.replace(/^(let .*; )?(.*?) +# => .*/gm, "$1latex($2)");
    const { events, faults } = await run(wrapped, "plain");
    assert.equal(faults, undefined, wrapped);
    for (const { line } of events) {
      // A table is for a paper, and holds formulas between dollars.
      const isTable = line?.includes("\\begin{tabular}");
      const found = isTable ? line.split(/(?<!\\)\$/).filter((_, at) => at % 2) : (line ?? []);
      exported += [found].flat().map(set).length;
    }
  }
  assert.ok(shown > 200 && exported > 300, `${shown} and ${exported}`);
});

test("an explanation has its games set, and its words left alone", async () => {
  const [view] = await views(`explain(ruleset("r", moves = _ => [])("a_b$"), over)`);
  assert.match(formulas(view).map(set).join(), /^G=r\("a_b\$"\),H=over,/);
  assert.deepEqual(view.explanation.at(-1).parts[0], { text: "so ", math: null });
});

test("a name shows as it is typed", async () => {
  assert.match(set((await views("fibonacci_nim(55)"))[0].math), /^fibonacci_nim\(55/);
  for (const text of ["a_b", "50%&#$", "{x}", "a--b", "<|>"]) {
    const [{ line }] = (await run(`latex("${text}")`, "plain")).events;
    assert.equal(set(line), text);
  }
});
