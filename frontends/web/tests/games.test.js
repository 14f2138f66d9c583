import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { link, ROOT, start } from "./site.js";

const site = await start();
after(site.stop);

const button = (page, name) => page.getByRole("button", { name });
const shows = (page, place, hasText) =>
  page.locator(place, { hasText }).first().waitFor({ state: "attached" });

async function click(page, ...names) {
  for (const name of names) await button(page, name).first().click();
}

test("every game of Boards starts with a position that has a value", async () => {
  const page = await site.visit("#boards");
  const menu = page.getByLabel("Game", { exact: true });
  await menu.waitFor();
  const games = await menu.locator("option").evaluateAll((all) => all.map((it) => it.value));
  assert.ok(games.length > 25);
  for (const game of games) {
    await menu.selectOption(game);
    await page.waitForFunction(() => !document.querySelector(".stale"));
    const errors = await page.locator(".facts .error").allTextContents();
    assert.deepEqual(
      errors.filter((it) => !it.includes("loopy")),
      [],
      game,
    );
  }
});

test("clicks make a sum of a drawing, a graph and a board", async () => {
  const page = await site.visit("#boards");
  await page.getByLabel("Game", { exact: true }).selectOption("hackenbush");
  await click(page, "erase", "peg d3", "peg b3", /^red/, "peg c2", "peg c3");
  await click(page, "peg a3", "peg a4");
  await shows(page, ".made code", 'hackenbush([(0, 1, "blue"), (1, 2, "red")])');
  await shows(page, ".facts annotation", /^\\frac\{1\}\{2\}$/);
  await page.getByLabel("Add a game").selectOption("snort");
  await button(page, "mark").click();
  await button(page, "peg c3").last().click();
  await page.getByLabel("Add a game").selectOption("domineering");
  await click(page, "row 1, column 1", "Fewer columns");
  await shows(
    page,
    ".made code",
    '+ snort([(0, 1), (1, 3), (1, 2)], ".l..") + domineering("#.|..")',
  );
  await page.reload();
  await shows(page, ".made code", 'domineering("#.|..")');
  assert.deepEqual(page.faults, []);
});

const OWN = 'let own = grid_ruleset("own", ["x. -> .x"], [".o -> o."])';

test("clicks on the picture make the move that they mean", async () => {
  const page = await site.visit();
  for (const [play, spots, result] of [
    ["domineering(3, 3)", ["row 2, column 2", "row 3, column 2"], "...|.#.|.#."],
    ['own("x..o")', ["column 2"], ".x.o"],
    [
      'amazons("x...|...o")',
      ["row 1, column 1", "row 2, column 1", "row 2, column 3"],
      "....|x.#o",
    ],
    ['toppling_dominoes("lrr")', ["column 1", /Move to .*"rr"/], '"rr"'],
    ["nim(3, 3)", ["heap 2, counter 2"], "nim(3, 1)"],
    ["wythoff(3, 4)", ["heap 1, counter 2", "heap 2, counter 3"], "wythoff(1, 2)"],
    ["node_kayles(path_graph(5))", ["vertex 1"], "xxx.."],
    ["snort(path_graph(4))", ["vertex 1"], "lxl."],
    ['stalk("brbr")', ["blue edge from 2"], '"br"'],
    [
      'hackenbush([(0, 1, "red"), (0, 1, "blue"), (1, 2, "blue")])',
      ["blue edge from the ground"],
      '[(0, 1, "red"), (1, 2, "blue")]',
    ],
  ]) {
    await page.goto(site.url + link({ play, program: OWN, side: "both" }));
    await shows(page, ".headline", "Left to move");
    await click(page, ...spots);
    await shows(page, ".headline", /^Right/);
    const label = await page.locator(".table > .sum .board").getAttribute("aria-label");
    assert.ok(label.includes(result), `${play} became ${label}`);
  }
});

test("by keyboard alone, a match is lost, reviewed and won", async () => {
  const page = await site.visit(link({ play: "domineering(2, 3)" }));
  await shows(page, ".headline", "Left to move");
  const tabTo = async (locator) => {
    for (let count = 0; !(await locator.evaluate((it) => it === document.activeElement)); count++) {
      assert.ok(count < 40);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(button(page, "row 1, column 1"));
  await page.keyboard.press("Enter");
  await shows(page, ".aside", "Move 1 lost the game: until then, Left could win.");
  await tabTo(button(page, "Undo"));
  await page.keyboard.press("Enter");
  await shows(page, ".headline", "Left to move");
  await tabTo(button(page, "row 1, column 1"));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await shows(page, ".headline", "Left wins");
});

test("in misère play, whoever cannot move wins", async () => {
  const page = await site.visit(link({ play: "domineering(2, 1)", ending: "misere" }));
  await button(page, "row 1, column 1").click();
  await shows(page, ".headline", "Right has no move, so Right wins.");
  await page.getByLabel("Who cannot move").selectOption("normal");
  await button(page, "row 1, column 1").click();
  await shows(page, ".headline", "Right has no move, so Left wins.");
});

test("the tree marks options, and the slider cools", async () => {
  const page = await site.visit(link({ explore: "{0, -1, {4 | -2} | 1, {5 | 1}}" }));
  await page.locator(".cooling").waitFor();
  const rows = (await page.locator(".tree summary").allTextContents()).sort();
  assert.deepEqual(rows, [
    "L-1dominated by 0reverses through 0",
    "L0",
    "L{4|-2}reverses through -2",
    "R1",
    "R{5|1}reverses through 5",
  ]);
  await page.locator(".tree summary", { hasText: "{4|-2}" }).click();
  await shows(page, ".tree li li", "R-2");
  await page.goto(site.url + link({ explore: "{5 | 1}" }));
  await shows(page, ".cooling output", "5");
  await page.getByRole("slider").fill("16");
  await shows(page, ".cooling output annotation", "3{\\ast}");
});

// These were worked out from the lessons, and not by the engine.
const ANSWERS = [
  ["R", "p", "N"],
  ["2", "-2", "P"],
  ["0", "1/4", "3/2"],
  ["*3", "*2", "*"],
  ["{5|0}", "1/2", "{1|-1}"],
  ["*", "v", "L"],
  ["5/2", "9/2", "3"],
  ["1/2", "omega/2", "0"],
];

test("each exercise of the course takes its answer", async () => {
  const page = await site.visit();
  assert.equal(readdirSync(`${ROOT}/docs/course`).length, ANSWERS.length);
  for (const [lesson, answers] of ANSWERS.entries()) {
    await page.goto(site.url + link({ learn: lesson + 1 }));
    await page.locator(`ol li:nth-child(${lesson + 1}) [aria-current]`).waitFor();
    for (const [place, answer] of answers.entries()) {
      const exercise = page.locator(".exercise").nth(place);
      await exercise.getByRole("textbox").fill(answer);
      await exercise.getByRole("textbox").press("Enter");
      assert.equal(
        await exercise.locator(".verdict > *").textContent(),
        "Right.",
        `${lesson + 1}: ${answer}`,
      );
    }
  }
  assert.equal(await page.getByText("✓ done").count(), ANSWERS.length);
});

test("a teacher's link refutes a wrong value by the difference", async () => {
  const teacher = await site.visit("#teach");
  await teacher.getByLabel("Game", { exact: true }).fill("{0, * | 1}");
  await click(teacher, "Make the link");
  const page = await site.visit(
    new URL(await teacher.getByLabel("The link to share").inputValue()).hash,
  );
  for (const [guess, verdict] of [
    ["{0,*|1}", "simpler"],
    ["canonical({0,*|1})", "names no game"],
    ["1", "Not so"],
  ]) {
    await page.getByLabel("Your answer").fill(guess);
    await click(page, "Check");
    await shows(page, ".verdict", verdict);
  }
  await page.getByRole("link", { name: "Play the difference" }).click();
  await shows(page, ".headline", "Left to move");
  await page.locator(".move").first().click();
  await shows(page, ".headline", "Right wins");
  await shows(page, ".aside", "Left never had a winning move");
});

test("every page of the manual opens, and fits a phone", async () => {
  const page = await site.visit("", { viewport: { width: 360, height: 700 } });
  const fits = async (name) =>
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  for (const file of readdirSync(`${ROOT}/docs`).filter((it) => it.endsWith(".md"))) {
    await page.goto(site.url + link({ page: `docs/${file}` }));
    await shows(page, "h1", readFileSync(`${ROOT}/docs/${file}`, "utf8").match(/\w+/)[0]);
    await fits(file);
  }
  for (const [hash, place] of [
    ["#write", ".result"],
    ["#boards", ".facts img"],
    ["#play", ".move"],
    ["#explore", ".plot"],
    ["#learn", ".exercise"],
  ]) {
    await page.goto(site.url + hash);
    await page.locator(place).first().waitFor();
    await fits(hash);
  }
  assert.deepEqual(page.faults, []);
});
