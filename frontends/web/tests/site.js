// The built site on a local server, in a folder, and Chromium to visit it.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../..");
const FOLDER = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The most milliseconds by which chance holds back a download. A tenth of it is for a request to an engine. */
const LAG = Number(process.env.LAG ?? 0);
/** The milliseconds between a test's actions. */
const SLOW = Number(process.env.SLOW ?? 0);

const packed = new Map();

export const link = (fields) =>
  `#${Object.entries(fields)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join("&")}`;

/** Builds the command, and gives its path. The build for `cargo test` is there already. */
export function command(profile) {
  const verb = profile === "release" ? ["build", "--release"] : ["test", "--no-run"];
  const built = execFileSync("cargo", [...verb, "--locked", "--message-format=json"], {
    cwd: ROOT,
    maxBuffer: 1e8,
  });
  const isCommand = (it) => it.executable && it.target.name === "cgt" && !it.profile.test;
  return String(built)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find(isCommand).executable;
}

/** A browser that is named by a variable of the environment, or else is on the path. */
export const installed = (variable, ...names) =>
  process.env[variable] ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export async function serve() {
  /** `wrong` names the scripts for which a page is sent instead. */
  const [sent, wrong] = [[], new Set()];
  const server = createServer(async (request, response) => {
    await setTimeout(Math.random() * LAG);
    const file = join(ROOT, "frontends/web/dist", request.url.slice(FOLDER.length) || "index.html");
    if (!request.url.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    if (wrong.has(basename(file).split("-")[0])) return response.end("<h1>Sign in</h1>");
    const body = packed.get(file) ?? gzipSync(readFileSync(file));
    packed.set(file, body);
    sent.push([request.url, body.length]);
    response
      .writeHead(200, {
        "content-type": TYPES[extname(file)] ?? "application/octet-stream",
        "content-encoding": "gzip",
        "cache-control": "max-age=600",
      })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return { url, sent, wrong, unplug: () => server.close().closeAllConnections() };
}

/** In the page: holds back each message to a worker, and keeps their order. */
function slowWorkers(lag) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const pause = new Promise((resolve) => window.setTimeout(resolve, Math.random() * lag));
    this.sent = Promise.all([this.sent, pause]).then(() => postMessage.call(this, message));
  };
}

export async function start() {
  const { url, sent, wrong, unplug } = await serve();
  const browser = await chromium.launch({
    executablePath: installed("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    slowMo: SLOW,
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  return {
    url,
    sent,
    wrong,
    unplug,
    async visit(hash = "", options = {}) {
      const context = await browser.newContext({
        serviceWorkers: "block",
        viewport: { width: 1280, height: 900 },
        ...options,
      });
      if (LAG) await context.addInitScript(slowWorkers, LAG / 10);
      const page = await context.newPage();
      page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(String(error)));
      page.on(
        "request",
        (it) =>
          /^(data|blob):/.test(it.url()) || it.url().startsWith(url) || page.faults.push(it.url()),
      );
      await page.goto(url + hash);
      return page;
    },
    async stop() {
      await browser.close();
      unplug();
    },
  };
}

/** Waits for the editor's program to end, and says how it did. */
export const ended = (page) =>
  page.locator(".write .status", { hasText: /^(Done|Ended|Stopped)/ }).textContent();
