import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { button, click, CLIPBOARD, copied, playOut, shows } from "./actions.js";
import { ANSWERS } from "./answers.js";
import { link, ROOT, start } from "./site.js";

const site = await start();
after(site.stop);

/** Gives the verdict, which is "right" for a right answer. */
async function answer(exercise, text) {
  await exercise.getByLabel("Your answer").fill(text);
  await exercise.getByLabel("Your answer").press("Enter");
  return exercise
    .locator(".verdict > *")
    .evaluate((it) =>
      it.className === "is-right" ? "right" : `${it.className}: ${it.textContent}`,
    );
}

test("each exercise takes its answer in several spellings and refuses others, and each match can be played out", async () => {
  const [page, faults] = [await site.visit(), []];
  assert.equal(readdirSync(`${ROOT}/docs/course`).length, ANSWERS.length);
  for (const [lesson, answers] of ANSWERS.entries()) {
    await page.goto(site.url + link({ learn: lesson + 1 }));
    await page.locator(`ol li:nth-child(${lesson + 1}) [aria-current]`).waitFor();
    assert.equal(await page.locator(".exercise").count(), answers.length);
    for (const [place, { right, wrong }] of answers.entries()) {
      const exercise = page.locator(".exercise").nth(place);
      for (const text of [...wrong, ...right]) {
        const verdict = await answer(exercise, text);
        if (!verdict.startsWith(right.includes(text) ? "right" : "is-wrong"))
          faults.push(`lesson ${lesson + 1}, ${text}: ${verdict}`);
      }
      await click(exercise, "Show a hint");
      await shows(exercise, ".hint, details", /\w/);
    }
    for (const task of await page.locator(".task").all()) await playOut(task);
    faults.push(...(await page.locator(".error").allTextContents()));
  }
  assert.deepEqual(faults, []);
  assert.equal(await page.getByText("✓ done").count(), ANSWERS.length);
});

test("the checker takes what students write, and refuses the question given back", async () => {
  const cases = [
    [
      "*3 + *5",
      "",
      ["*6", "star 6", "∗6"],
      ["*5+*3", "*3 + *5", "*5*3", "*2 + *4", "6", "canonical(*3 + *5)"],
    ],
    ["^ + *", "", ["^*", "↑∗", "up star"], ["^ + *", "* + ^"]],
    ["{0, * | 0}", "", ["^ + *", "^*", "up + star"], ["{0, * | 0}", "^* + * + *"]],
    ["{0, * | 0, *}", "", ["*2"], ["{*, 0 | *, 0}"]],
    ["{0 | 0}", "", ["*"], ["{{|} | {|}}"]],
    ['stalk("brr")', "", ["1/4"], ["{0 | 1/2}", "-{-1/2 | 0}"]],
    ["domineering(2, 3)", "", ["2|-1/2", "{2 | -0.5}"], ["2|0"]],
    ["{5 | 6}", "", ["11/2", "5 1/2"], ["1 1/2"]],
    ["on + off", "", ["dud"], ["on + off", "off + on", "0"]],
    ["{2 | 3}", "", ["2.5", "2 1/2", "2 + 1/2", "2,5", "2½", "= 5/2"], ["3 - 1/2", "{2|3}", "2"]],
    [
      "{0 | 1/2}",
      "",
      [".25", "1/4.", "1/2^2", "2^-2", "(1/2)^2", "1/(2^2)"],
      ["1/8 + 1/8", "1/0", "2^2"],
    ],
    ["2 + ^ + ^ + ^", "", ["2^3"], ["8"]],
    ["omega * 1/2", "", ["1/2 ω", "0.5w"], ["two"]],
    ["{2 | 0}", "", ["{2|0}", "1 ± 1", "1 +/- 1"], ["1", "{2, 1 | 0}"]],
    ["omega + omega - 1", "", ["2w - 1", "ω*2 - 1", "-1 + 2 omega"], ["w + w - 1"]],
    ["nim(6)", "grundy", ["6", "*6"], ["*5"]],
    [
      "nim(1, 1)",
      "outcome",
      ["whoever starts loses", "P-position", "the second player wins", "player two"],
      ["Left", "not the second player", "whoever starts wins"],
    ],
    ["1", "outcome", ["Left wins whoever starts", "right loses"], ["left if she starts"]],
    ["1", "is_number", ["yes", "True"], ["no"]],
  ];
  const exercises = cases.map(([game, ask]) => ({ game, ask }));
  const page = await site.visit(
    link({
      sheet: JSON.stringify({
        program: "let form = 1; let parse = 2; let canonical = 3",
        exercises,
      }),
    }),
  );
  const faults = [];
  for (const [place, [game, , right, wrong]] of cases.entries()) {
    for (const text of [...right, ...wrong]) {
      const verdict = await answer(page.locator(".exercise").nth(place), text);
      if (
        !verdict.startsWith(right.includes(text) ? "right" : "is-wrong") ||
        verdict.includes("function")
      )
        faults.push(`${game}, ${text}: ${verdict}`);
    }
  }
  assert.deepEqual(faults, []);
});

test("a guess is proved or refuted, and cannot ask the engine", async () => {
  const exercise = (await site.visit("#learn=9")).locator(".exercise").nth(1);
  assert.match(
    await answer(exercise, "multiples of 3"),
    /fails at n = 15, which fits your condition/,
  );
  assert.match(
    await answer(exercise, "outcome(subtraction([1, 2, 15], n)) == P"),
    /cannot be used/,
  );
  assert.match(await answer(exercise, "n % 3"), /Write a condition/);
  for (const guess of [
    "n%16 in {0,3,6,9,12}",
    "n%16==0 or 3 or 6 or 9 or 12",
    "n mod 16 = 0, 3, 6, 9 or 12",
    "n % 16 == 0 or 3 or 6 or 9 or 12",
    "n >= 0 and n % 16 in [0, 3, 6, 9] or n % 16 == 12",
  ])
    assert.equal(await answer(exercise, guess), "right", guess);
  await shows(exercise, ".verdict details", "automaton");
});

test("a wrong value is refuted in play, and answers survive Back and a reload", async () => {
  const page = await site.visit("#learn=3");
  const [first, second] = [0, 2].map((it) => page.locator(".exercise").nth(it));
  assert.equal(await answer(first, "-0.5"), "right");
  assert.match(await answer(second, "1/2"), /If it were 1\/2/);
  await click(second, "Play the difference");
  await playOut(second);
  await page.getByRole("link", { name: "Next lesson" }).click();
  await shows(page, "h1", "Nim");
  await page.goBack();
  await page.reload();
  await shows(first, ".verdict", "Correct");
  assert.equal(await second.getByLabel("Your answer").inputValue(), "1/2");
  await shows(second, ".moral", "So the difference is not 0, and the game is not 1/2");
});

test("a teacher sees each answer, and shares several questions on rules of their own", async () => {
  const page = await site.visit("#teach", CLIPBOARD);
  await page.getByLabel("Game", { exact: true }).fill("take(5");
  await shows(page, ".share", "Question 1 has no answer");
  assert.equal(await button(page, "Copy link").count(), 0);
  await page
    .getByLabel("Definitions")
    .fill('let take = ruleset("take", moves = n => [n - k for k in [1, 2] if k <= n])');
  await page.getByLabel("Game", { exact: true }).fill("take(4)");
  await shows(page, ".answer", "The answer is *");
  await click(page, "Add a question");
  await page.getByLabel("Game", { exact: true }).last().fill("take(n)");
  await page.getByLabel("Ask for").last().selectOption("pattern");
  await shows(page, ".answer", "n % 3 == 0");
  await page.getByLabel("Game", { exact: true }).first().fill("take(5)");
  await page.reload();
  const student = await site.visit(new URL(await copied(page, "Copy link")).hash);
  assert.equal(await answer(student.locator(".exercise").first(), "*2"), "right");
  assert.equal(await answer(student.locator(".exercise").last(), "n ≡ 0 (mod 3)"), "right");
});
