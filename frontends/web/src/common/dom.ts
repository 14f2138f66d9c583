// Making elements. A string is always text, and never markup.

export type Child = Node | string | null | undefined | false | Child[];
type Attributes = Record<
  string,
  string | number | boolean | undefined | ((event: never) => unknown)
>;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children: Child[]): (Node | string)[] =>
  children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child ? [child] : []));

export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => fill(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces the children. The focus goes to the new element that has the old one's `data-key`, or else to the first
 * that can take it. Failing that it waits on the parent.
 */
export function put(parent: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const hadFocus = parent.contains(active);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = CSS.escape(active?.getAttribute("data-key") ?? "");
  const [same, any] = [`[data-key="${key}"]:not(:disabled)`, '[tabindex="0"], button:enabled'].map(
    (it) => parent.querySelector<HTMLElement>(it),
  );
  const kept = active?.isConnected && active !== parent ? (active as HTMLElement) : null;
  (kept ?? same ?? any ?? (parent as HTMLElement)).focus({ preventScroll: true });
}

/** Words in which backticks mark code. */
export const prose = (text: string): Child[] =>
  text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const button = (
  label: string,
  onclick: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

export const field = (label: string, input: HTMLElement): HTMLElement =>
  h("label", { class: "field" }, h("span", {}, label), input);

const CODE = {
  class: "code",
  spellcheck: "false",
  autocapitalize: "off",
  autocorrect: "off",
  autocomplete: "off",
};
export const codeInput = (attributes: Attributes = {}): HTMLInputElement =>
  h("input", { ...CODE, ...attributes });
export const codeArea = (): HTMLTextAreaElement => h("textarea", { ...CODE, rows: 4 });

export const select = (
  options: Record<string, string>,
  attributes: Attributes = {},
): HTMLSelectElement =>
  h(
    "select",
    attributes,
    Object.entries(options).map(([value, label]) => h("option", { value }, label)),
  );

export function form(onSubmit: () => unknown, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { class: "row", onsubmit }, children);
}
