import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, goTo, held, program, saved, secondTab, settled, shows, type } from "./actions.js";
import { ended, link, start } from "./site.js";

const site = await start();
after(site.stop);

const titles = (page) => page.locator("section:not([hidden]) .saved a").allTextContents();

test("two tabs keep both programs, both boards, both matches and both drafts", async () => {
  const cell = (tab, column) =>
    tab
      .locator("section:not([hidden])")
      .getByRole("button", { name: `row 1, column ${column}:` })
      .click();
  const move = async (tab, column) => {
    await settled(tab);
    await cell(tab, column);
    await shows(tab, ".record li:last-child", "abcdef"[column - 1]);
  };
  for (const [hash, edit, read, expected] of [
    ["#write", (tab, n) => type(tab, `${n}`), program, ["3", "2"]],
    ["#boards", cell, (tab) => tab.locator(".made code").textContent(), ["#.#.|", "##..|"]],
    [
      link({ play: "nogo(2, 6)", side: "both" }),
      move,
      (tab) => tab.locator(".record:has(li + li)").textContent(),
      ["a1c1", "a1b1"],
    ],
    [
      "#teach",
      (tab, n) => tab.getByLabel("Title").fill(`${n}`),
      (tab) => tab.getByLabel("Title").inputValue(),
      ["3", "2"],
    ],
  ]) {
    const first = await site.visit(hash);
    await edit(first, 1);
    const second = await secondTab(first, site.url + hash.split("=")[0]);
    await second.locator(".saved a").waitFor();
    await edit(second, 2);
    await edit(first, 3);
    for (const [place, tab] of [first, second].entries()) {
      await tab.reload();
      await tab.locator(".saved a").first().waitFor();
      assert.ok((await read(tab)).includes(expected[place]), `${hash}: ${await read(tab)}`);
      assert.equal((await titles(tab)).length, 2, hash);
    }
  }
});

test("programs are named, opened at their latest, renamed, deleted, and moved to another browser", async () => {
  const page = await site.visit(link({ code: "" }));
  await type(page, "# Ups\n^");
  await shows(page, ".saved a", "Ups");
  await page.keyboard.type("\n^ + ^");
  await page.getByRole("link", { name: "New", exact: true }).click();
  await page.locator(".cm-line", { hasText: "Ups" }).waitFor({ state: "detached" });
  await type(page, "*");
  await page.getByLabel("Name of the program").fill("stars");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Ups" }).click();
  await shows(page, ".cm-line", "^ + ^");
  await goTo(page, "Manual");
  await page.goBack();
  assert.equal(await program(page), "# Ups\n^\n^ + ^");
  page.on("dialog", (it) => it.accept("arrows"));
  await click(page, "Rename Ups");
  await shows(page, ".saved a", "arrows");
  const backup = await saved(page, "Download all your work");
  await click(page, "Delete stars");
  await page.getByRole("link", { name: "stars" }).waitFor({ state: "detached" });

  const other = await site.visit();
  await other.locator("input[type=file]").setInputFiles({
    name: "work.json",
    mimeType: "application/json",
    buffer: Buffer.from(backup),
  });
  await shows(other, ".saved a", "stars");
  assert.deepEqual((await titles(other)).sort(), ["arrows", "stars"]);
});

test("when the storage is full the page says so, and work stays in the tab and in its download", async () => {
  const page = await site.visit("#new");
  page.on("dialog", (it) => it.accept());
  await type(page, "1");
  await page.getByLabel("Name of the program").fill("mine");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage[`filler ${size}`] = "x".repeat(size);
      } catch {
        continue;
      }
    }
  });
  const text = `1 # ${"precious ".repeat(9)}`;
  await type(page, text);
  await page.reload();
  await ended(page);
  assert.deepEqual([await program(page), await titles(page)], [text, ["mine"]]);
  assert.ok(await page.getByText("cannot store your latest work").isVisible());
  assert.ok((await saved(page, "Download all your work")).includes(text));
  await page.evaluate(() => localStorage.clear());
  await type(page, "2");
  await page.getByText("cannot store your latest work").waitFor({ state: "hidden" });
});

test("what is typed survives a reload and another link", async () => {
  const page = await site.visit(link({ code: "1" }));
  await ended(page);
  await type(page, "on & off # 100% mine");
  await page.reload();
  await ended(page);
  assert.equal(await program(page), "on & off # 100% mine");
  const own = page.url();
  await page.goto(site.url + link({ code: "2" }));
  await page.getByRole("link", { name: "100% mine" }).waitFor();
  const other = await site.visit(new URL(own).hash);
  await ended(other);
  assert.equal(await program(other), "on & off # 100% mine");
});

test("links and saved work of version 1 open, and later links are refused", async () => {
  const localStorage = Object.entries({
    "cgt/1/draft/a": '{"id":"a","text":"^ + ^","time":1}',
    "cgt/1/boards":
      '[{"game":"clobber","kind":"grid","letters":"xo.","rows":["xxo"]},{"game":"hackenbush","kind":"drawing","isNegative":true,"edges":[["a1","a2","red"]]},{"game":"col","kind":"graph","letters":".lrx","edges":[["a1","b1",""]],"vertices":{"a1":"l","b1":"."}},{"game":"any_game","kind":"code","code":"*"}]',
    "cgt/1/lesson": "4",
    "cgt/1/solved": '["value kayles(4)"]',
  }).map(([name, value]) => ({ name, value }));
  const page = await site.visit("", {
    storageState: { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage }] },
  });
  for (const [hash, place, text] of [
    ["", ".cm-line", "^ + ^"],
    ["#boards", ".facts annotation", "\\frac{3}{2}{\\uparrow}{\\ast}"],
    ["#learn", "li:has([aria-current])", "1 of 4"],
    ["#code=5%20%25%203%20%2B%201&v=1", ".cm-line", "5 % 3 + 1"],
    ["#code=1+1&2 % 3", ".cm-line", "1+1&2 % 3"],
    ["#play=g&program=let%20g%3D1&side=Right&first=Right&v=1", ".headline", "Left wins"],
    [
      "#exercise=How%20hot%3F&game=g&ask=temperature&program=let%20g%3D1&v=1",
      ".exercise",
      "How hot?",
    ],
    ["#teach=Mine&game=*2&ask=grundy&v=1", ".answer", "The answer is 2"],
    ["#explore=*2&v=1", ".tree", "∗2"],
    ["#code=1&v=3", "main > div", "later version"],
  ]) {
    await page.goto(site.url + hash);
    await page.locator(place, { hasText: text }).first().waitFor({ state: "attached" });
  }
});

test("after one visit the whole site works offline", async (t) => {
  const own = await start();
  t.after(own.stop);
  const page = await own.visit("", { serviceWorkers: "allow" });
  await page.evaluate(() => navigator.serviceWorker.ready);
  own.unplug();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
  await page.goto(`${own.url}index.html?class=1#learn=9`);
  await page.locator(".task .board").first().waitFor();
  await page.getByRole("link", { name: "Open in the editor" }).first().click();
  assert.match(await ended(page), /Done/);
});

test("a wrong answer of the server is not kept for use offline", async (t) => {
  const own = await start();
  t.after(own.stop);
  own.wrong.add("teach");
  const page = await own.visit("", { serviceWorkers: "allow" });
  await ended(page);
  await page.evaluate(async () => {
    const { installing } = await navigator.serviceWorker.register("offline.js");
    if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
  });
  own.wrong.clear();
  await page.reload();
  await goTo(page, "Teach");
  await shows(page, "h1", "Set exercises");
});

test("Back leads to what was typed just before the same link was clicked again", async () => {
  const page = await site.visit("#new");
  await ended(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await type(page, "777");
  await page.getByRole("link", { name: "New", exact: true }).click();
  await page.locator(".cm-line", { hasText: "777" }).waitFor({ state: "detached" });
  await page.goBack();
  await shows(page, ".cm-line", "777");
});

test("a link that is slow to open is not undone by work that is saved meanwhile", async () => {
  for (const [name, script, place, text] of [
    ["Learn", "learn", ".task .board"],
    ["paper", "paper", ".cm-line", "sum"],
  ]) {
    const page = await site.visit(link({ code: "1" }));
    await ended(page);
    const download = await held(page, `**/assets/${script}-*.js`, () =>
      page.getByRole("link", { name, exact: true }).click(),
    );
    const address = page.url();
    await type(page, "2 # mine");
    await ended(page);
    assert.equal(page.url(), address);
    await download.continue();
    await shows(page, place, text);
    await page.goBack();
    await page.getByRole("link", { name: "2 # mine" }).waitFor();
  }
});

test("after a download has failed, Try again leads to the same link", async () => {
  for (const script of ["learn", "4-nim"]) {
    const page = await site.visit(link({ code: "1" }));
    await ended(page);
    await page.route(`**/assets/${script}-*.js`, (route) => route.abort());
    await goTo(page, "Learn");
    await shows(page, "main > div", "did not load");
    await page.unrouteAll();
    await click(page, "Try again");
    await shows(page, ".task .board");
  }
});

test("work that is done while a reload is on its way is there after it, and is saved once", async () => {
  const page = await site.visit("#new");
  await ended(page);
  await type(page, "1");
  await page.waitForURL(/code=1/);
  // Playwright does nothing on a page that is being left, so the page has to type for itself.
  const download = await held(page, site.url, () =>
    page.evaluate(() => {
      addEventListener("beforeunload", () =>
        setTimeout(() => document.execCommand("insertText", false, "2")),
      );
      setTimeout(() => location.reload());
    }),
  );
  await page.waitForURL(/code=12/, { waitUntil: "commit" });
  await Promise.all([page.waitForEvent("load"), download.continue()]);
  await ended(page);
  assert.equal(await program(page), "12");
  await type(page, "3");
  await shows(page, ".saved a", "3");
  assert.deepEqual(await titles(page), ["3"]);
});
