// A field for an argument that is typed.

import { codeInput, field } from "../common/dom";

export function argument(
  label: string,
  code: string,
  key: string,
  set: (code: string) => unknown,
  changed: () => void,
): HTMLElement {
  const onchange = (): void => {
    set(input.value);
    // The field must have finished losing the focus before it is replaced.
    setTimeout(changed);
  };
  const input = codeInput({ value: code, "data-key": key, onchange });
  return field(label, input);
}
