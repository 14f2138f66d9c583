// Text on its way into the page or out of it: the clipboard, and files.

import { h } from "./dom";
import { notify } from "./notice";

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify("Copied.");
  } catch {
    // A page that is served without HTTPS has no clipboard.
    const area = h("textarea", { class: "code", readonly: true, rows: 6 }, text);
    const close = h("form", { method: "dialog" }, h("button", {}, "Close"));
    const dialog: HTMLDialogElement = h(
      "dialog",
      { onclose: () => dialog.remove() },
      h("p", {}, "Copy this:"),
      area,
      close,
    );
    document.body.appendChild(dialog).showModal();
    area.select();
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The text of a file in UTF-8, or in UTF-16 with its byte order mark. */
export async function readText(file: File): Promise<string> {
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as string);
    reader.onerror = (): void => reject(reader.error);
    reader.readAsText(file);
  });
  if (/[\0\uFFFD]/.test(text))
    throw new Error(`${file.name} is not text in UTF-8. Save it as UTF-8, and open it again.`);
  return text.replace(/\r\n?/g, "\n");
}
