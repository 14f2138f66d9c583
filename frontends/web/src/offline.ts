// The service worker. It keeps one whole version of the site, which a new one replaces when every tab is closed.

declare const SITE: { version: string; files: [name: string, hash: string][] };

interface Lasting extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  addEventListener(kind: string, listener: (event: Lasting) => void): void;
  clients: { claim(): Promise<void> };
};
// Another folder of the same host may have a copy of its own.
const folder = new URL(".", location.href).href;
const own = `${folder} ${SITE.version}`;

scope.addEventListener("install", (event) => {
  // A wrong answer, such as a host's page for a missing file, would otherwise be kept for good.
  const requests = [["./"], ...SITE.files].map(
    ([file, integrity]) => new Request(file, { cache: "no-cache", integrity }),
  );
  event.waitUntil(caches.open(own).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => {
  const tidy = async (): Promise<void> => {
    const older = (await caches.keys()).filter((it) => it.startsWith(`${folder} `) && it !== own);
    await Promise.all([...older.map((it) => caches.delete(it)), scope.clients.claim()]);
  };
  event.waitUntil(tidy());
});

scope.addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const kept = caches.match(file, { cacheName: own, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
