// The bytes before the first answer, and Domineering 3×9 against the command.

import { execFileSync } from "node:child_process";
import { command, ended, link, start } from "./site.js";

const [CODE, RUNS] = ["birthday(domineering(3, 9))", 9];
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1].toFixed(0);
const cgt = command("release");
const times = { command: [], "page, first run": [], "page, later run": [] };

// The shell times the command, since starting a process from Node.js takes about as long as this question.
for (let run = 0; run < RUNS; run++) {
  const script = `TIMEFORMAT=%R; { time "$0" -e "$1" >/dev/null; } 2>&1`;
  times.command.push(1000 * execFileSync("bash", ["-c", script, cgt, CODE]));
}

const site = await start();
const first = await site.visit();
await first.waitForFunction(() => document.querySelector(".result"));
const total = () =>
  ([...new Map(site.sent).values()].reduce((sum, size) => sum + size) / 1e6).toFixed(2);
console.log(`before the first answer: ${total()} MB with gzip`);
await first.waitForTimeout(3000);
console.log(`with the typesetter and the fast engine: ${total()} MB`);
await first.context().close();

for (let run = 0; run < RUNS; run++) {
  // Each run has a new session, so no position is known beforehand.
  const page = await site.visit();
  await ended(page);
  await page.waitForTimeout(3000);
  await page.goto(site.url + link({ code: CODE }));
  for (const name of ["page, first run", "page, later run"]) {
    await page.waitForTimeout(1000);
    times[name].push(1000 * parseFloat((await ended(page)).slice("Done in ".length)));
    await page.evaluate(() => document.querySelector(".tools .primary").click());
  }
  await page.context().close();
}
for (const [name, all] of Object.entries(times)) console.log(`${name}: ${median(all)} ms`);
await site.stop();
