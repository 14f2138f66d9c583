// Shows the section that the address names.

import "./style.css";
import { button, h, put } from "./common/dom";
import { amendHistory, NotFound, readLink, type Section, setShown } from "./common/link";
import { attempt } from "./common/notice";
import { bestModule } from "./engine/download";
import { migrate } from "./storage/migration";
import { keepEntryOverReload } from "./storage/reload";

const SECTIONS: Record<string, () => Promise<Section>> = {
  write: () => import("./write"),
  boards: () => import("./boards"),
  play: () => import("./play"),
  explore: () => import("./explore"),
  learn: () => import("./learn"),
  teach: () => import("./teach"),
  page: () => import("./manual"),
};
const ALIASES: Record<string, string> = {
  exercise: "learn",
  sheet: "learn",
  draft: "teach",
  match: "play",
  games: "play",
};
/** The milliseconds for which a page that is gone back to may still grow. */
const SETTLING = 1500;

const main = document.querySelector("main")!;
const fault = main.appendChild(h("div"));

async function route(): Promise<void> {
  const { hash } = location;
  setShown(undefined);
  const [link, scroll] = [readLink(hash), history.state?.scroll as number | undefined];
  const names = Object.keys(link).map((name) =>
    Object.hasOwn(ALIASES, name) ? ALIASES[name] : name,
  );
  const name = names.find((it) => Object.hasOwn(SECTIONS, it)) ?? "write";
  const [result] = await Promise.allSettled([
    SECTIONS[name]().then(async (section) => [section, await section.prepare?.(link)] as const),
  ]);
  if (hash !== location.hash) return;
  if (result.status === "rejected") {
    if (result.reason instanceof NotFound) throw result.reason;
    return put(
      fault,
      "This part of the site did not load. ",
      button("Try again", () => location.reload()),
    );
  }
  const [section, loaded] = result.value;
  setShown(hash);
  put(fault);
  if (!section.element.isConnected) main.append(section.element);
  main
    .querySelectorAll<HTMLElement>(":scope > section")
    .forEach((it) => (it.hidden = it !== section.element));
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.text} · cgt`;
  }
  scrollTo(0, 0);
  if (scroll) returnTo(scroll);
  await section.open(link, loaded);
  if (scroll && scrollY === 0) returnTo(scroll);
}

/** Keeps to a place while the page fills, until the user acts. */
function returnTo(scroll: number): void {
  const observer = new ResizeObserver(() => scrollTo(0, scroll));
  observer.observe(main);
  const end = (): void => observer.disconnect();
  setTimeout(end, SETTLING);
  for (const kind of ["wheel", "pointerdown", "keydown", "popstate"])
    addEventListener(kind, end, { once: true });
}

const notePlace = (): void => amendHistory({ scroll: scrollY });

migrate();
keepEntryOverReload();
bestModule().catch(() => {});
history.scrollRestoration = "manual";
addEventListener("scrollend", notePlace);
addEventListener("click", ({ target }) => (target as Element).closest?.("a") && notePlace(), true);
addEventListener("hashchange", () => attempt(fault, route));
// The rest of the site is fetched for use offline only after the first answer.
void attempt(fault, route).then(() =>
  navigator.serviceWorker?.register("offline.js").catch(() => {}),
);
