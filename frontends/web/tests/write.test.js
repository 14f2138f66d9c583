import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { button, click, CLIPBOARD, copied, program, saved, shows, type } from "./actions.js";
import { command, ended, link, ROOT, start } from "./site.js";

const site = await start();
after(site.stop);

const ENDLESS = "count(1..10^15, n => n < 0)";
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
  const page = await site.visit(link({ code: '"𝔸"\n{0 | *}\ntable([[1/2, "=x"]])' }), CLIPBOARD);
  await ended(page);
  const [line, result] = await Promise.all(
    [".cm-line", ".result"].map((it) => page.locator(it).nth(1).boundingBox()),
  );
  assert.ok(Math.abs(line.y - result.y) < 4);
  await button(page, "Use this result").nth(1).click();
  assert.equal(await saved(page, "Save output"), '"𝔸"\n^\n1/2  =x\n');
  assert.equal(await copied(page, "Copy text"), "^");
  assert.equal(await copied(page, "Copy LaTeX"), "{\\uparrow}");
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
  // The list for a shorter word stays in view, and takes no choice, until the next has come.
  const list = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  await list.getByRole("option", { name: "thermograph" }).click();
  assert.match(await program(page), /thermograph$/);
  await type(page, "let total = 3");
  await page.keyboard.type("\nlet g = total");
  await page.getByRole("option", { name: "total" }).waitFor();
  await page.keyboard.type("\n+-1\ntemperat");
  await list.getByRole("option", { name: "temperature" }).waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await program(page), "let total = 3\nlet g = total\n+-1\ntemperature");
});

test("typing beside results changes just what was typed", async () => {
  let [text, at, seed] = ["1\n2\n\n3\n4", 0, 1];
  const page = await site.visit(link({ code: text }));
  await ended(page);
  await page.locator(".cm-content").press("ControlOrMeta+Home");
  const edits = {
    ArrowLeft: () => (at = Math.max(at - 1, 0)),
    ArrowRight: () => (at = Math.min(at + 1, text.length)),
    End: () => (at = `${text}\n`.indexOf("\n", at)),
    Backspace: () => at > 0 && (text = text.slice(0, --at) + text.slice(at + 1)),
    Enter: () => (text = `${text.slice(0, at)}\n${text.slice(at++)}`),
    7: () => (text = `${text.slice(0, at)}7${text.slice(at++)}`),
  };
  const keys = [...Object.keys(edits), "7", "ArrowRight"];
  for (let step = 0; step < 150; step++) {
    const key = keys[(seed = (seed * 48271) % 2147483647) % keys.length];
    await page.keyboard.press(key);
    edits[key]();
    if (step % 3 === 0) await page.keyboard.press("ControlOrMeta+Enter").then(() => ended(page));
    assert.equal(await program(page), text, `${step}: ${key}`);
  }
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

test("a result of a loop that failed or was stopped is still copied", async () => {
  const page = await site.visit(link({ code: "for n in [2, 0] do [1/n, ^]" }), CLIPBOARD);
  await ended(page);
  await click(page, "Use this result");
  assert.equal((await saved(page, "Save CSV")).trim(), "'1/2\n^");
  await type(page, `for n in [7, 10^15] do count(1..n, k => k < 5)`);
  await shows(page, ".result", /^4/);
  await click(page, "Stop", "Use this result");
  assert.equal(await copied(page, "Copy LaTeX"), "4");
  assert.equal(await saved(page, "Save output"), "4\n");
});

test("a typo leaves the other results, and an error stands beside the call", async () => {
  const page = await site.visit(link({ code: "let f(n) = 1/n\nf(2)\nf(3)\nf(4)" }));
  await ended(page);
  await page.locator(".cm-line").nth(2).click();
  await page.keyboard.type("+oops");
  await shows(page, ".error", "oops");
  const outputs = () =>
    page
      .locator(".outputs")
      .evaluateAll((all) =>
        all.map((it) => (it.matches(".earlier") ? "earlier" : it.firstChild.className)),
      );
  assert.deepEqual(await outputs(), ["result", "error", "earlier"]);
  await type(page, "1 +* )\n100");
  await shows(page, ".error", "closes nothing");
  assert.deepEqual(await outputs(), ["error"]);
  await type(page, "let f(n) = 1/n\n\nf(0)");
  await shows(page, ".error", /on line 1\s*in f\(0\)/);
  assert.equal(await page.locator(".answered").textContent(), "f(0)");
});

test("no result is cut off", async () => {
  const code =
    "explain({0, -1, {4 | -2} | 1, {5 | 1}})\ntable(1..2, 1..9, (a, b) => a/b + 100)\n[1/n for n in 100..112]";
  for (const hash of ["#example=paper", link({ code })]) {
    const page = await site.visit(hash, { viewport: { width: 1280, height: 9000 } });
    await ended(page);
    await page.waitForLoadState("networkidle");
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".content, .outputs pre")].every(
        (it) => it.scrollWidth <= it.clientWidth + 1,
      ),
    );
  }
});

test("a program uses what it wrote, and files that were opened in any of their encodings", async () => {
  const page = await site.visit(link({ code: 'write("a.cgt", "let a = 42")\nuse "a.cgt"\na' }));
  await shows(page, ".result", "42");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
  const open = async (name, buffer) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      click(page, "Open a file"),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  };
  await open("switch.cgt", Buffer.from("\uFEFFlet g = ±3\r\ng\r\n", "utf16le"));
  await shows(page, ".result annotation", "3");
  assert.equal(await saved(page, "Download"), "let g = ±3\ng\n");
  await open("old.cgt", Buffer.from("±1", "latin1"));
  await shows(page, "#notice", "Save it as UTF-8");
  await open("sizes.csv", Buffer.from("5,6\n"));
  await shows(page, ".status", "can read");
  await page.getByRole("link", { name: "New", exact: true }).click();
  await type(page, 'use "switch.cgt"\n[str(temperature(g)), read("sizes.csv")]');
  await shows(page, ".result", '["3", "5,6\\n"]');
});

test("Run tries again after a failed download, and a wrong example is named", async () => {
  const page = await site.visit("#page");
  await page.route("**/*.xz", (route) => route.abort());
  await page.goto("about:blank");
  await page.goto(site.url + link({ code: '"well"' }));
  await shows(page, ".error", "did not load");
  await page.unrouteAll();
  await click(page, "Run");
  await shows(page, ".result", "well");
  await page.goto(`${site.url}#example=nosuch`);
  await shows(page, ".error", "no example called “nosuch”");
});
