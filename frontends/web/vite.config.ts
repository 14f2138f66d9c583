import { hash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";

const hashOf = (content: string | Uint8Array): string =>
  `sha256-${hash("sha256", content, "base64")}`;

/** Tells the service worker which files there are, with their hashes. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const [worker, page] = [bundle["offline.js"], bundle["index.html"]];
      if (worker.type !== "chunk" || page.type !== "asset") throw new Error("a file is missing");
      const files = Object.values(bundle)
        .filter((it) => it.fileName.startsWith("assets/"))
        .map((it) => [it.fileName, hashOf(it.type === "chunk" ? it.code : it.source)]);
      const version = hashOf(files.join() + page.source);
      worker.code = `const SITE = ${JSON.stringify({ version, files })};\n${worker.code}`;
    },
  },
};

/** Every browser that runs the engine reads WOFF2. */
const onlyWoff2: Plugin = {
  name: "only-woff2",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("katex.min.css")
      ? code.replace(/,url\([^)]*\.(woff|ttf)\) format\([^)]*\)/g, "")
      : null,
};

export default defineConfig({
  base: "./",
  plugins: [offline, onlyWoff2],
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rollupOptions: {
      input: { index: "index.html", offline: "src/offline.ts" },
      output: {
        entryFileNames: ({ name }) =>
          name === "offline" ? "offline.js" : "assets/[name]-[hash].js",
      },
    },
  },
});
