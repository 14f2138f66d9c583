// A page works on until its reload has arrived. If it changes its address meanwhile, the browser still loads the
// earlier one, and Chromium drops the state of the history's entry too. So the page hands both on as it goes.

import { guarded } from "./local";

const KEY = "cgt/entry";

export function keepEntryOverReload(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "reload")
    guarded(() => {
      const [state, address] = JSON.parse(sessionStorage.getItem(KEY) ?? "") as [unknown, string];
      history.replaceState(state, "", address);
    });
  addEventListener("pageshow", () => guarded(() => sessionStorage.removeItem(KEY)));
  addEventListener("pagehide", () =>
    guarded(() => sessionStorage.setItem(KEY, JSON.stringify([history.state, location.href]))),
  );
}
