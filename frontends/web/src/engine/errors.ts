// The ways in which a request can fail.

import type { Call, Fault } from "./protocol";

/** The program is at fault. */
export class Refusal extends Error {
  constructor(readonly faults: Fault[]) {
    const placed = ({ place, message }: Fault): string =>
      place?.file === "<program>"
        ? `${message}, on line ${place.line} of the definitions`
        : message;
    super([...new Set(faults.map((it) => describe({ ...it, message: placed(it) })))].join("\n"));
  }
}

/** The user, a limit or a trap has ended the work. */
export class Stopped extends Error {}

/** Something newer has taken its place, so nobody is told. */
export class Superseded extends Error {}

const inCall = ({ function: name, arguments: all }: Call): string =>
  // A function without a name is described in words.
  `in ${name}${all ? `${name.includes(" ") ? " of " : ""}(${all.join(", ")})` : ""}`;

export function describe({ message, calls, omitted_calls, notes, help }: Fault): string {
  const trace = calls.map(inCall);
  if (omitted_calls > 0) trace.splice(trace.length / 2, 0, `... ${omitted_calls} more calls ...`);
  return [message, ...trace, ...notes, help ?? ""].join("\n").trim();
}
