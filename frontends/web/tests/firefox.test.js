// A short run in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { installed, link, serve } from "./site.js";

const site = await serve();
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: installed("FIREFOX", "firefox-esr", "firefox"),
});
after(() => browser.close().finally(site.unplug));

test("in Firefox a program runs and is kept, a match is won, and a pattern is proved", async () => {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(String(error)));
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) =>
        [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text)),
      { timeout: 60_000 },
      selector,
      text,
    );
  const click = async (selector) => (await page.waitForSelector(selector)).click();
  await page.setViewport({ width: 1280, height: 900 });

  await page.goto(site.url + link({ code: "" }));
  await click(".cm-content");
  await page.keyboard.type("canonical(domineering(3, 4))");
  await shows(".result annotation", "-\\frac{3}{2}");
  await page.keyboard.type("\n5");
  await shows(".outputs", "5");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.type(" + 1");
  await shows(".result annotation", "-\\frac{1}{2}");
  await page.reload();
  await shows(".saved a", "domineering(3, 4)");

  await click('nav a[href="#boards"]');
  await shows(".facts", "Right wins, whoever starts");

  await click('nav a[href="#learn"]');
  await click('.task .start[data-spot="cell 1"]');
  await click('.task .next[data-spot="cell 4"]');
  await shows(".headline", "You win");

  await click('aside a[href^="#learn=9"]');
  await page.waitForSelector(".outcomes");
  await click(".exercise input");
  await page.keyboard.type("n mod 3 = 0\n");
  await shows(".verdict", "proved for all sizes");
  // The reload may have cut a download short.
  assert.deepEqual(
    faults.filter((it) => !it.includes("downloadable font")),
    [],
  );
});
