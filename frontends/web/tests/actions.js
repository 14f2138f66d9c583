// What people do on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export const button = (place, name) =>
  place.getByRole("button", { name, exact: typeof name === "string" });

export const shows = (place, selector, hasText) =>
  place
    .locator(`:is(${selector}):not([hidden] *)`, { hasText })
    .first()
    .waitFor({ state: "attached" });

export async function click(place, ...names) {
  for (const name of names) await button(place, name).first().click();
}

export const goTo = (page, name) =>
  page.getByRole("navigation").getByRole("link", { name }).click();

export const program = async (page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

export async function type(page, text) {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await click(page, name);
  await page.waitForFunction(async () => (await navigator.clipboard.readText()) !== "nothing yet");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Holds back the first download that an action starts and that fits a pattern, and gives it. */
export async function held(page, pattern, action) {
  let hold;
  const download = new Promise((resolve) => (hold = resolve));
  await page.route(pattern, hold, { times: 1 });
  await action();
  return download;
}

export async function secondTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Waits until a person is to move or the match has ended, and says which. */
export async function settled(place) {
  const match = place
    .locator('.match:is([data-state="choosing"], [data-state="over"], [data-state="failed"])')
    .first();
  const state = await match.getAttribute("data-state");
  if (state === "failed") assert.fail(await match.locator(".error").textContent());
  return state;
}

/** In the page: waits for a person's turn, and gives the middle of one of the things that are marked as possible. */
async function nextTarget(match, seed) {
  while (!/choosing|over|failed/.test(match.dataset.state))
    await new Promise((resolve) => setTimeout(resolve, 5));
  const all = (selector) => [...match.querySelectorAll(`.table :is(${selector})`)];
  const rest = all("[data-spot].next, button[data-spot]");
  const choices = rest.length > 0 ? rest : all("[data-spot].start, button.move");
  const spot = choices[seed % choices.length];
  const target = spot?.querySelector(".reach, .target.cell") ?? spot;
  target?.scrollIntoView({ block: "center" });
  const box = target?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

/** Plays to the end, by the mouse unless another way to press a point is given, and gives the number of presses. */
export async function playOut(place, press) {
  await settled(place);
  const match = await place.locator(".match").first().elementHandle();
  const { mouse } = place.page?.() ?? place;
  for (let presses = 0; presses < 400; presses++) {
    const point = await match.evaluate(nextTarget, 7 * presses);
    if (!point) return (assert.equal(await settled(place), "over"), presses);
    await (press ? press(...point) : mouse.click(...point));
  }
  assert.fail(await match.textContent());
}

/** The text of the first board of the match. */
export const boardOf = (place) => place.locator(".table .board").first().getAttribute("aria-label");
