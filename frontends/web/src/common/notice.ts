// Telling the user what has happened.

import { Superseded } from "../engine/errors";
import { h, put } from "./dom";

export const errorBox = (message: string): HTMLElement =>
  h("div", { class: "error", role: "alert" }, message);

/** Does some work, and shows in this place why it failed. It says whether it succeeded. */
export async function attempt(place: Element, work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Superseded)) put(place, errorBox((error as Error).message));
    return false;
  }
}

let fading: ReturnType<typeof setTimeout>;

export function notify(message: string): void {
  const notice = document.querySelector("#notice")!;
  notice.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (notice.textContent = ""), 2500 + 50 * message.length);
}
