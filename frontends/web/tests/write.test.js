import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { command, ended, link, ROOT, start } from "./site.js";

const site = await start();
after(site.stop);

const ENDLESS = "count(1..10^15, n => n < 0)";
const button = (page, name) => page.getByRole("button", { name, exact: true });
const program = (page) =>
  page
    .locator(".cm-line")
    .allTextContents()
    .then((lines) => lines.join("\n"));

async function type(page, text) {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("each worked example prints what the command prints", async () => {
  const [cgt, page] = [command("dev"), await site.visit()];
  for (const file of readdirSync(`${ROOT}/examples`).filter((it) => it.endsWith(".cgt"))) {
    await page.goto(`${site.url}#example=${file.slice(0, -4)}`);
    assert.match(await page.waitForURL(/#code/).then(() => ended(page)), /Done/, file);
    assert.equal(
      await saved(page, "Save output"),
      String(execFileSync(cgt, [`${ROOT}/examples/${file}`])),
      file,
    );
  }
  assert.deepEqual(page.faults, []);
});

test("a result stands beside its statement, and can be taken away", async () => {
  const page = await site.visit(link({ code: '"𝔸"\n{0 | *}\ntable([[1/2, "=x"]])' }), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await ended(page);
  const [line, result] = await Promise.all(
    [".cm-line", ".result"].map((it) => page.locator(it).nth(1).boundingBox()),
  );
  assert.ok(Math.abs(line.y - result.y) < 4);
  await button(page, "Use this result").nth(1).click();
  await button(page, "Copy LaTeX").click();
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "{\\uparrow}");
  assert.match(await saved(page, "Save SVG"), /^<svg/);
  await button(page, "Use this result").nth(1).click();
  await button(page, "Use this result").nth(2).click();
  assert.equal((await saved(page, "Save CSV")).trim(), "'1/2,'=x");
});

test("the editor colours, completes, helps and points", async () => {
  const page = await site.visit(link({ code: '["𝔸", mean(↑), 1/0]' }));
  await ended(page);
  assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), "1/0");
  assert.equal(await page.locator(".isString").textContent(), '"𝔸"');
  await page.locator(".cm-line").hover({ position: { x: 90, y: 12 } });
  assert.match(await page.locator(".help").textContent(), /^mean\(g\)/);
  await type(page, "");
  await page.keyboard.type("\nthermo");
  await page.getByRole("option", { name: "thermograph" }).click();
  assert.match(await program(page), /thermograph$/);
});

test("a program from a link stays text", async () => {
  const markup = "<img src=x onerror=alert(1)></text><script>alert(2)</script>\\href{x}{y}$";
  const code = `let s = r"${markup}"
    s; print(s); [s, ^]; table([[s]], [s]); graph([(s, 1)])
    ruleset("r", moves = _ => [], show = x => x)(s)
    ruleset("q", moves = _ => [])(s)
    explain(ruleset("p", moves = _ => [])(s))
    fail(s)`;
  const page = await site.visit(link({ code }));
  page.on("dialog", (it) => page.faults.push(it.message()));
  await ended(page);
  assert.equal(await page.locator(".outputs :is(script, a, img:not([src^='data:']))").count(), 0);
  assert.ok((await page.locator(".outputs .error").textContent()).includes(markup));
  await page.goto(
    site.url +
      link({
        exercise: markup,
        game: `ruleset("r", moves = _ => [], show = x => x)(r"${markup}")`,
      }),
  );
  assert.equal(await page.locator(".exercise pre").textContent(), markup);
  assert.deepEqual(page.faults, []);
});

test("a program from a link has a time limit, and Stop ends any other", async () => {
  const page = await site.visit(link({ code: `7\n${ENDLESS}` }));
  await page.locator(".error", { hasText: "time limit" }).waitFor();
  await button(page, "Run").click();
  // The engine starts afresh, so the first result of this run takes a moment.
  await page.locator(".error").waitFor({ state: "detached" });
  await button(page, "Use this result").waitFor();
  await button(page, "Stop").click();
  await page.locator(".error", { hasText: "stopped" }).waitFor();
  assert.equal(await program(page), `7\n${ENDLESS}`);
  await button(page, "Use this result").click();
  assert.equal((await saved(page, "Save CSV")).trim(), "7");
});

test("recursion is as deep as memory allows, and an error shows its calls", async () => {
  const page = await site.visit();
  const moves = "for k in [1, 3, 4] if k <= n";
  for (const [code, result] of [
    [`let rec heap(n) = impartial(heap(n - k) ${moves}); heap(70004) == *2`, "true"],
    [`grundy(ruleset("heap", moves = n => [n - k ${moves}])(700005)) + 400`, "403"],
    ["let share(n, k) = n div k; share(12, 0)", "in share(12, 0)"],
  ]) {
    await type(page, code);
    await button(page, "Run").click();
    await page.locator(".result, .error", { hasText: result }).waitFor();
  }
});

test("running out of depth or memory is an error, after which the page works", async () => {
  const page = await site.visit();
  for (const [code, words] of [
    ["let rec f(n) = 1 + f(n + 1)\nf(0)", "base case"],
    ['grundy(ruleset("y", moves = n => [n - 1])(5))', "y(-"],
    [`${"(".repeat(9000)}1${")".repeat(9000)}`, "too deep"],
    ["len(list(1..10^12))", "memory"],
    ["len([list(1..10^6) for i in 1..1000])", "memory"],
  ]) {
    await type(page, code);
    await button(page, "Run").click();
    await page.locator(".error", { hasText: words }).waitFor();
    await type(page, '"well"');
    await page.locator(".result", { hasText: "well" }).waitFor();
  }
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
    ["#learn", "li:has([aria-current])", "1 of 3"],
    ["#code=5%20%25%203%20%2B%201&v=1", ".cm-line", "5 % 3 + 1"],
    ["#code=1+1&2 % 3", ".cm-line", "1+1&2 % 3"],
    ["#play=g&program=let%20g%3D1&side=Right&first=Right&v=1", ".headline", "Left wins"],
    ["#code=1&v=2", "main > div", "later version"],
  ]) {
    await page.goto(site.url + hash);
    await page.locator(place, { hasText: text }).first().waitFor({ state: "attached" });
  }
});

test("after one visit the whole site works offline", async () => {
  const own = await start();
  const page = await own.visit("", { serviceWorkers: "allow" });
  await page.evaluate(() => navigator.serviceWorker.ready);
  own.unplug();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
  await page.goto(`${own.url}index.html?class=1#learn=2`);
  await page.locator(".exercise .board").first().waitFor();
  await page.getByRole("link", { name: "Open in the editor" }).click();
  assert.match(await ended(page), /Done/);
  await own.stop();
});
