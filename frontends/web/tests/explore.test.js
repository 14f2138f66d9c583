import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { click, shows } from "./actions.js";
import { command, link, start } from "./site.js";

const site = await start();
after(site.stop);

async function explore(page, game) {
  await page.goto(site.url + link({ explore: game }));
  await page.waitForFunction(
    (game) => document.querySelector(".subject input")?.value === game,
    game,
  );
  await page.locator(".tree ul").waitFor();
}

test("the marks are those of explain", async () => {
  const [cgt, page] = [command("dev"), await site.visit()];
  for (const game of [
    "{0, -1, {4 | -2} | 1, {5 | 1}}",
    "{0, -1, over | 1, on}",
    "domineering(3, 3)",
    "{^, * | 0}",
    'clobber("xxo|oxo")',
    "nim(1, 2) + ^",
    "{1, {6 | 2}, {4 | -3} | 0, {1 | -4}}",
  ]) {
    await explore(page, game);
    const rows = await page
      .locator(".tree summary")
      .evaluateAll((all) =>
        all.map((row) => [
          row.querySelector(".side").ariaLabel,
          [...row.querySelectorAll(".form")].at(-1).textContent.replace(/^(=|leaves) /, ""),
          row.querySelector(".tag:not(.repeat)")?.textContent,
        ]),
      );
    const said = String(execFileSync(cgt, ["--format", "unicode", "-e", `explain(${game})`]));
    const explained = [
      ...said.matchAll(/(Left|Right)'s (\S+) (?:is )?((?:dominated by|reverses through) \S+), as/g),
    ].map((it) => it.slice(1));
    const isOption = ([player, option]) =>
      rows.some((row) => row[0] === player && row[1] === option);
    assert.deepEqual(
      rows
        .filter((row) => row[2])
        .map(String)
        .sort(),
      explained.filter(isOption).map(String).sort(),
      game,
    );
  }
});

test("every option is judged against all the others, and opens", async () => {
  const page = await site.visit();
  await explore(page, "{1..41 | 50}");
  assert.deepEqual(
    await page.locator(".tree .tag").allTextContents(),
    Array(40).fill("dominated by 41"),
  );
  await click(page, "More options");
  await page.locator(".tree summary").nth(41).click();
  await shows(page, ".tree li li", "L49");
});

test("the slider reaches the temperature, and the plot has its labels", async () => {
  const page = await site.visit();
  for (const [game, label, frozen] of [
    ["{33/8 | 0}", "mean 33/16", "\\frac{33}{16}{\\ast}"],
    ["{omega | 0}", "mean ω/2", "{\\ast}"],
  ]) {
    await explore(page, game);
    await shows(page, ".plot", label);
    await page.getByRole("slider").press("End");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await shows(page, ".cooling p", "its temperature");
    await shows(page, ".cooling output annotation", frozen);
  }
});
