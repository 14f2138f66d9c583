import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { goTo, held, PHONE, program, shows } from "./actions.js";
import { run } from "./engine.js";
import { link, ROOT, start } from "./site.js";

const site = await start();
after(site.stop);

test("the first screen says what this is, and leads to the course", async () => {
  const page = await site.visit("", PHONE);
  await page.getByRole("button", { name: "{", exact: true }).tap();
  assert.match(await program(page), /^\{# Edit/);
  await page.getByRole("link", { name: "Start the course" }).tap();
  await shows(page, ".task .board");
});

test("a search finds a function at once, and Back returns to the same place", async () => {
  const page = await site.visit("#page");
  await page.getByRole("searchbox").fill("atomic weight");
  await page.locator(".found a").first().waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "article h3", "atomic_weight(");
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight < 8000));
  await page.getByRole("searchbox").fill("Misere quotient");
  await shows(page, ".found li", "Misère play");
  await page.goto(site.url + link({ page: "docs/language.md" }));
  const example = page.getByRole("link", { name: "Open in the editor" }).nth(5);
  await example.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await example.click();
  await shows(page, ".result");
  await page.goBack();
  await page.waitForFunction((place) => place > 0 && scrollY === place, place);
});

test("a search is not lost while pages are on their way", async () => {
  const page = await site.visit();
  const box = page.getByRole("searchbox");
  const first = await held(page, "**/assets/tutorial-*.js", () => goTo(page, "Manual"));
  assert.equal(await box.count(), 0);
  await first.continue();
  const other = await held(page, "**/assets/sums-*.js", () => box.fill("atomic weight"));
  await box.press("Enter");
  await other.continue();
  await shows(page, "article h3", "atomic_weight(");

  const reader = await site.visit("#page");
  const next = await held(reader, "**/assets/glossary-*.js", () =>
    reader.locator("aside").getByRole("link", { name: "Glossary" }).click(),
  );
  await reader.getByRole("searchbox").fill("therm");
  await next.continue();
  await reader.waitForURL(/glossary.*search=therm/);
});

test("every page fits a phone, and each of its examples has the names that it needs", async () => {
  const page = await site.visit("", PHONE);
  const fits = async (name) =>
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  for (const file of readdirSync(`${ROOT}/docs`).filter((it) => it.endsWith(".md"))) {
    await page.goto(site.url + link({ page: `docs/${file}` }));
    await shows(page, "h1", readFileSync(`${ROOT}/docs/${file}`, "utf8").match(/\w+/)[0]);
    await fits(file);
    // The other blocks are run whole by the tests of the language.
    for (const address of await page
      .locator("pre:has(.language-text) + .try")
      .evaluateAll((all) => all.map((it) => it.hash))) {
      const code = new URLSearchParams(address.slice(1)).get("code");
      assert.equal((await run(code, "plain")).faults, undefined, code);
    }
  }
  for (const [hash, place] of [
    ["#write", ".result"],
    ["#boards", ".facts img"],
    ["#games", ".opening .board"],
    ["#explore", ".plot"],
    ["#learn=9", ".outcomes"],
    ["#teach", ".share input"],
  ]) {
    await page.goto(site.url + hash);
    await shows(page, place);
    await fits(hash);
  }
  assert.deepEqual(page.faults, []);
});
