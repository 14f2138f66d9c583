// Judging a game or a number. The engine reads the answer as notation, in which no function can work it out.

import { prose } from "../common/dom";
import { Refusal } from "../engine/errors";
import type { Fault } from "../engine/protocol";
import type { Session } from "../engine/session";
import { type Exercise, onAnswer, RIGHT, type Verdict, WRONG } from "./question";
import { bare, notation, terms } from "./spelling";

const UNFINISHED: Verdict = {
  isRight: false,
  words: "That is equal to it, but it can be written more simply. Work it out.",
};

/** Whether the answer is equal, its value, the outcome of the difference, and for each term its kind, or nothing if it can be simplified. */
const COMPARE = `(wanted, answer, parts) =>
  let given = parse(answer) in
  let kind(t) =
    if is_loopy(t) then "other" else if not is_canonical(t) then ""
    else if is_rational(t) then "rational" else if is_number(t) then "surreal"
    else if is_nimber(t) then "nimber" else if is_infinitesimal(t) then "small" else "other" in
  if given == wanted then [true, str(canonical(given)), P, [kind(parse(t)) for t in lines(parts)]]
  else [false, str(canonical(given)), if is_loopy(given) then D else outcome(wanted - given), []]`;

function refusal(error: Error): Fault {
  if (!(error instanceof Refusal)) throw error;
  return error.faults[0];
}

export async function judgeValue(
  session: Session,
  exercise: Exercise,
  answer: string,
  wanted: string,
): Promise<Verdict> {
  const { game, ask } = exercise;
  // A Grundy value may be given as its nimber.
  const written =
    ask === "grundy"
      ? notation(answer).replace(/^\*$/, "1").replace(/^\* ?/, "")
      : notation(answer);
  const isSameSum = (a: string, b: string): boolean =>
    String(terms(a).map(bare).sort()) === String(terms(b).map(bare).sort());
  if (!ask && bare(written) !== bare(notation(wanted)) && isSameSum(written, notation(game)))
    return {
      isRight: false,
      words: "That is the question. What is its value, in the simplest form?",
    };
  const isMixed = (_: string, whole: string, top: string, bottom: string): string =>
    Number(top) < Number(bottom) ? `${whole} ${top}/${bottom}` : _;
  const parts = terms(written.replace(/^([1-9]\d*) ?\+ ?(\d+)\/(\d+)/, isMixed));
  const isEndless = /\.\.\.|…/.test(written);
  const fault = await session
    .json("answer => type_of(parse(answer))", { text: written })
    .then(() => undefined, refusal);
  if (fault) {
    const why = fault.kind === "syntax" ? "" : ` (${fault.message})`;
    return {
      isRight: false,
      words: prose(
        `That cannot be read as a value${why}. Write one as in \`-3/4\`, \`*2\`, \`^*\`, \`{2 | -1}\` or \`omega/2\`.`,
      ),
    };
  }
  const found = await onAnswer<[boolean, string, string, string[]]>(
    session,
    exercise,
    COMPARE,
    { text: written },
    { text: isEndless ? "" : parts.join("\n") },
  ).catch(refusal);
  // The rest of a fault could quote the right answer.
  if (!Array.isArray(found))
    return {
      isRight: false,
      words: `That could not be compared with the answer (${found.kind.replace("_", " ")}). Try a simpler way to write it.`,
    };
  const [isEqual, given, difference, kinds] = found;
  // Braces will not do for a number, or for a game with a name if they are the question again.
  const hasBraces = /\{.*[^{|}\s]/.test(written) || /\{.*\{/.test(written);
  if (isEqual && hasBraces && !wanted.includes("{")) {
    const isAsked =
      !ask &&
      game.includes("{") &&
      (await session.json<boolean>("g => not is_loopy(g) and is_canonical(g)", { code: game }));
    if (
      isAsked ||
      (await session.json<boolean>("text => is_number(parse(text))", { text: written }))
    )
      return UNFINISHED;
  }
  if (isEqual) return !isEndless && isSimplest(parts, kinds, notation(wanted)) ? RIGHT : UNFINISHED;
  if (wanted === `*${given}` || (wanted === "*" && given === "1"))
    return {
      isRight: false,
      words: "Nearly. That is a number, and this game is not one. How is a nimber written?",
    };
  if (ask || !/^[LRN]$/.test(difference)) return WRONG;
  return {
    isRight: false,
    words: `Not yet. If it were ${given}, you could win the difference by moving second.`,
    refutation: { given, winner: difference === "R" ? "Right" : "Left" },
  };
}

/** Whether no term can be simplified, and no two can be joined. So `1 + ^ + *` will do, and `*3 + *5` will not. */
function isSimplest(parts: string[], kinds: string[], wanted: string): boolean {
  const count = (kind: string): number => kinds.filter((it) => it === kind).length;
  const stars = (text: string): number => text.replace(/[{(].*[})]/, "").split("*").length - 1;
  if (kinds.includes("") || stars(parts.join("")) > Math.max(1, stars(wanted))) return false;
  if (parts.length === 1 || bare(parts.join("")) === bare(terms(wanted).join(""))) return true;
  const isSwitch =
    parts.length === 2 && parts.some((it) => it.startsWith("±")) && count("rational") === 1;
  const areDistinct =
    ["rational", "nimber", "small"].every((it) => count(it) <= 1) &&
    count("surreal") <= terms(wanted).length;
  return (
    areDistinct && !parts.some((it) => /^-?\*?0$/.test(it)) && (count("other") === 0 || isSwitch)
  );
}
