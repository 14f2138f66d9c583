import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  boardOf,
  button,
  click,
  CLIPBOARD,
  copied,
  goTo,
  PHONE,
  playOut,
  settled,
  shows,
} from "./actions.js";
import { link, start } from "./site.js";

const site = await start();
after(site.stop);

const cell = (row, column) => new RegExp(`row ${row}, column ${column}:`);
const moves = (page) => page.locator(".record li").allTextContents();

async function begin(page, fields) {
  await page.goto(site.url + link(fields));
  await page.waitForFunction(
    (game) => document.querySelector(".play .subject input")?.value === game,
    fields.play,
  );
  await settled(page);
}

test("each game of the menu is played to the end by touch, on a phone", async () => {
  const page = await site.visit("#games", PHONE);
  await page.locator(".games a").last().waitFor();
  const addresses = await page.locator(".games a").evaluateAll((all) => all.map((it) => it.href));
  assert.ok(addresses.length >= 49);
  for (const address of addresses) {
    await begin(page, {
      play: new URLSearchParams(new URL(address).hash.slice(1)).get("play"),
      side: "both",
    });
    await shows(page, ".playing aside", "Rules");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    const tap = (x, y) => page.touchscreen.tap(x, y);
    assert.ok((await playOut(page, tap)) > 0, address);
  }
  assert.deepEqual(page.faults, []);
});

test("clicks make just the move that they mean, and only when they are complete", async () => {
  const page = await site.visit();
  const program = `let own = grid_ruleset("own", ["x. -> .x"], [".o -> o."])
    let heap = heap_ruleset("heap", n => [[a, n - a] for a in 1..<n] ++ [n - 1])
    let two = grid_ruleset("two", [". -> #", ".. -> ##"])`;
  for (const [play, spots, result] of [
    ["domineering(3, 3)", [cell(3, 2), cell(2, 2)], "...|.#.|.#."],
    ["domineering(2, 1)", [cell(1, 1), cell(2, 1)], "#|#"],
    ['own("x..o")', [cell(1, 1), cell(1, 2)], ".x.o"],
    ['two("...")', [cell(1, 2), /^Move to two\("\.#\."/], ".#."],
    ['amazons("x...|...o")', [cell(1, 1), cell(2, 1), cell(2, 3)], "....|x.#o"],
    ['amazons("x..|...|..o")', [cell(1, 1), cell(1, 3), cell(1, 1)], "#.x|...|..o"],
    [
      'amazons("x..|...|..o")',
      [cell(1, 1), cell(2, 3), cell(1, 1), cell(2, 1), cell(2, 3)],
      "...|x.#|..o",
    ],
    ['konane("xo.o")', [cell(1, 1), cell(1, 3)], "..xo"],
    ["chomp(3, 3)", [cell(2, 2)], "...|.##|.##"],
    ['toppling_dominoes("lrr")', [cell(1, 1), "To the left"], '"rr"'],
    ['mock_turtles("tth")', [cell(1, 3), cell(1, 1), "Turn"], "htt"],
    ["nim(3, 3)", ["heap 2, counter 2"], "nim(3, 1)"],
    ["kayles(7)", ["heap 1, counter 4", "heap 1, counter 3"], "kayles(2, 3)"],
    ["wythoff(3, 4)", ["heap 1, counter 2", "heap 2, counter 3", "Take"], "wythoff(1, 2)"],
    ["node_kayles(path_graph(5))", [/^vertex 1/], "xxx.."],
    ['stalk("brbr")', [/^blue edge from 2/], '"br"'],
  ]) {
    await begin(page, { play, program, side: "both" });
    await click(page, ...spots.slice(0, -1));
    assert.deepEqual(await moves(page), [], play);
    await click(page, spots.at(-1));
    await page.locator(".record li").waitFor();
    assert.ok((await boardOf(page)).includes(result), `${play} became ${await boardOf(page)}`);
    assert.equal((await moves(page)).length, 1, play);
    await page.goto(`${site.url}#page`);
  }
  await begin(page, { play: "clobber(2, 2)", side: "both" });
  await button(page, cell(1, 1)).dragTo(button(page, cell(1, 2)));
  await shows(page, ".record", "a1 b1");
});

test("pictures stay true from move to move", async () => {
  const page = await site.visit();
  await begin(page, { play: 'snort(path_graph(3), ".r.")', side: "both" });
  await click(page, /^vertex 0/);
  await button(page, "vertex 0, taken by Left").waitFor();
  await button(page, "vertex 1, out of play").waitFor();
  await begin(page, { play: "-1 + domineering(4, 2)", side: "both" });
  await click(page, cell(1, 1), cell(2, 1), /^Move A/);
  await shows(page, ".record", "A: to 0");
  assert.deepEqual(await page.locator(".table .letter").allTextContents(), ["B"]);
  assert.equal(await page.locator(".table .tile.left").count(), 1);
  await begin(page, { play: "kayles(2, 5)", side: "both" });
  const rows = async () => (await settled(page), page.locator(".table text").allTextContents());
  await click(page, "heap 2, counter 4", "heap 2, counter 4");
  assert.deepEqual(await rows(), ["2", "3", "1"]);
  await click(page, "heap 1, counter 1", "heap 1, counter 2");
  assert.deepEqual(await rows(), ["3", "1"]);
  await click(page, "heap 1, counter 1", "heap 1, counter 1");
  assert.deepEqual(await rows(), ["2", "1"]);
  await begin(page, { play: "dud" });
  await playOut(page);
  await shows(page, ".headline", "A draw");
});

test("numbers and infinite sums are played from a list, or by typing the option", async () => {
  const page = await site.visit();
  await begin(page, { play: "1/2 + 1/4 + 1/8 + ..." });
  await page.getByLabel("choose the index").fill("2");
  await page.keyboard.press("Tab");
  await click(page, "Move index 2, term 2: to 0");
  await playOut(page);
  await shows(page, ".headline", "You win");
  await begin(page, { play: "*1000 + *777" });
  await page.getByLabel("Or type the option").fill("*1001");
  await page.keyboard.press("Enter");
  await shows(page, ".remark .error", "no move");
  await page.getByLabel("Or type the option").fill("*777");
  await page.keyboard.press("Enter");
  await shows(page, ".record li", "A: to ∗777");
});

test("on a large board the machine guesses, and says so, and Stop makes it move", async () => {
  const page = await site.visit();
  for (const play of [
    "domineering(9, 9)",
    'amazons("...o..o...|..........|..........|o........o|..........|..........|x........x|..........|..........|...x..x...")',
  ]) {
    await begin(page, { play, first: "Right" });
    await shows(page, ".remark", "which is a guess");
    await click(page, "Hint");
    await shows(page, ".remark", "A guess is to move");
    // The machine thinks for only a second, so the page presses the button as soon as it does.
    const stopped = page.waitForFunction(() => {
      const stop = document.querySelector("#stop");
      const canStop = document.querySelector('.match[data-state="thinking"]') && !stop.disabled;
      return canStop && (stop.click(), true);
    });
    while (
      (await page.locator(".record li").count()) === 1 &&
      (await page.locator(".table .next, .table .start").count()) > 0
    )
      await page.locator(".table .next, .table .start").first().click();
    await stopped;
    await page.locator(".record li").nth(2).waitFor();
    assert.equal(await settled(page), "choosing");
  }
});

test("by keyboard alone, a match is lost, reviewed and won", async () => {
  const page = await site.visit(link({ play: "domineering(2, 3)" }));
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (name, key = "Tab") => {
    for (let count = 0; !(await focused()).startsWith(name); count++) {
      assert.ok(count < 40);
      await press(key);
    }
  };
  await settled(page);
  await tabTo("row 1, column 1");
  await press("Enter", "ArrowDown", "Enter");
  await shows(page, ".aftermath", "Move 1 lost the game: until then, Left could win.");
  assert.match(await focused(), /^row 2, column 1/);
  await tabTo("Undo");
  await press("Enter");
  await shows(page, ".headline", "Your move");
  await tabTo("Hint");
  await press("Enter");
  await shows(page, ".remark", "Left can win: move b1 b2.");
  assert.equal(await page.locator(".table .hint").count(), 2);
  await tabTo("row 1, column 1", "Shift+Tab");
  await press("ArrowRight", "Space", "ArrowDown", "Space");
  await shows(page, ".headline", "You win");
});

test("the arrow keys reach every spot of each kind of board", async () => {
  const page = await site.visit();
  for (const play of [
    "nim(1, 5, 2)",
    "arc_kayles(hypercube_graph(3))",
    "col(grid_graph(3, 4))",
    'hackenbush("b(rb;r(b;r));rb(b;rr);g(r;b)")',
  ]) {
    await begin(page, { play });
    const reached = new Set([
      await page.locator('.table [tabindex="0"]').getAttribute("data-spot"),
    ]);
    for (const spot of reached) {
      for (const way of ["Left", "Right", "Up", "Down"]) {
        await page.locator(`[data-spot="${spot}"]`).press(`Arrow${way}`);
        reached.add(await page.evaluate(() => document.activeElement.dataset.spot));
      }
    }
    assert.equal(reached.size, await page.locator(".table [data-spot]").count(), play);
  }
});

test("a match survives a reload, another section and its link, and other terms make another", async () => {
  const page = await site.visit(link({ play: "domineering(4, 4)" }), CLIPBOARD);
  await click(page, cell(1, 2), cell(2, 2));
  await shows(page, ".record li + li", "proved");
  const board = await boardOf(page);
  const isKept = async (tab) => {
    await settled(tab);
    assert.deepEqual([await boardOf(tab), await tab.locator(".table .tile").count()], [board, 2]);
  };
  await page.reload();
  await isKept(page);
  await goTo(page, "Manual");
  await page.reload();
  await goTo(page, "Play");
  await isKept(page);
  await isKept(await site.visit(new URL(await copied(page, "Copy link")).hash));
  await page.getByLabel("Who cannot move").selectOption("misere");
  await shows(page, ".remark", "Whoever cannot move wins");
  await page.goBack();
  await page.locator(".record li").first().waitFor();
  await isKept(page);
});

test("definitions that have been typed are kept, and a mistake in them is placed", async () => {
  const page = await site.visit(link({ play: "nim(2)" }));
  await page.getByText("Definitions, such as").click();
  await page.getByLabel("They run first").fill("let a = 1\nlet b = oops");
  await page.getByLabel("You are").selectOption("Right");
  await shows(page, ".headline", "Left wins");
  await page.reload();
  assert.equal(await page.getByLabel("They run first").inputValue(), "let a = 1\nlet b = oops");
  await click(page, "Play");
  await shows(page, ".error", "on line 2 of the definitions");
});

test("in misère play, whoever cannot move wins", async () => {
  const page = await site.visit(link({ play: "domineering(2, 1)", ending: "misere" }));
  await playOut(page);
  await shows(page, ".headline", "Right wins.");
});

test("a box earns a point and another move, and the score runs to the end", async () => {
  const page = await site.visit();
  await begin(page, { play: 'dots_and_boxes(1, 2, "-- |.. --")', ending: "misere" });
  await shows(page, ".match .score", "level");
  assert.equal(await page.getByLabel("Who cannot move").isVisible(), false);
  await click(page, "Hint");
  await shows(page, ".remark", "Left wins by 2: move c2");
  await click(page, cell(2, 3));
  await shows(page, ".match .score", "Left leads by 1");
  await shows(page, ".headline", "Your move");
  await click(page, cell(2, 5));
  await shows(page, ".remark", "Left wins by 2");
  await shows(page, ".aftermath", "best play from the start, Left wins by 2");
  await begin(page, { play: "mnk(1, 2, 2)" });
  await click(page, cell(1, 1));
  await shows(page, ".headline", "A draw");
  assert.deepEqual(page.faults, []);
});
