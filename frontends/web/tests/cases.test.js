// The one-line cases, where a word has 32 bits. `lang/tests/suite/cases.rs` describes them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { run } from "./engine.js";
import { ROOT } from "./site.js";

const inCall = (call) =>
  `in ${call.function}${call.function.includes(" ") ? " of " : ""}(${call.arguments?.join(", ")}), called at`;

async function verdict(program, expected) {
  const [, kind, words] = expected.match(/^(error|warning): (.*)/) ?? [];
  // Warnings are sent only with typeset results.
  const { events, faults, trap } = await run(program, kind === "warning" ? "rich" : "plain");
  if (trap) return /call stack/.test(trap) ? "too deep" : String(trap);
  const said = (faults ?? events.flatMap((it) => it.warnings ?? []))
    .flatMap((it) => [it.message, it.help, ...it.notes, ...it.calls.map(inCall)])
    .join("\n");
  const last =
    events
      .findLast((it) => "line" in it)
      ?.line.split("\n")
      .at(-1) ?? "";
  const isRight = kind
    ? Boolean(faults) === (kind === "error") && said.toLowerCase().includes(words.toLowerCase())
    : !faults && last.replaceAll(" ", "") === expected.replaceAll(" ", "");
  return isRight ? "right" : said || last;
}

test("every case gives its result, but for a few that a browser's stack cannot hold", async (t) => {
  const verdicts = [];
  for (const file of readdirSync(`${ROOT}/lang/tests/cases`)) {
    for (const line of readFileSync(`${ROOT}/lang/tests/cases/${file}`, "utf8").split(/\r?\n/)) {
      const [, program, expected] = line.match(/^([^#].*) ==> (.*)/s) ?? [];
      if (program) verdicts.push([await verdict(program, expected), line]);
    }
  }
  const others = verdicts.filter(([it]) => it !== "right");
  t.diagnostic(`${verdicts.length - others.length} of ${verdicts.length} are right`);
  assert.deepEqual(
    others.filter(([it]) => it !== "too deep"),
    [],
  );
  assert.ok(others.length < verdicts.length / 50);
});
