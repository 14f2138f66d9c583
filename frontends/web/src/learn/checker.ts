// Judging an answer. The engine does the mathematics, and reads the answer as notation, in which no function can work it out.

import { prose } from "../common/dom";
import { Refusal } from "../engine/errors";
import type { Argument, Fault } from "../engine/protocol";
import type { Session } from "../engine/session";
import type { Exercise, Verdict } from "./question";
import { bare, notation, outcome, terms, withoutPowers } from "./spelling";

const RIGHT: Verdict = { isRight: true, words: "Correct!" };
const WRONG: Verdict = { isRight: false, words: "Not yet. Try again." };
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
  else [false, str(canonical(given)), outcome(wanted - given), []]`;

function refusal(error: Error): Fault {
  if (!(error instanceof Refusal)) throw error;
  return error.faults[0];
}

/** Calls a function of the right answer, and of some more arguments. */
function onAnswer<T>(
  session: Session,
  { game, ask }: Exercise,
  code: string,
  ...more: Argument[]
): Promise<T> {
  const names = more.map((_, it) => `, x${it}`).join("");
  return session.json(
    `(g, ask${names}) => (${code})(${ask ? "ask" : "canonical"}(g)${names})`,
    { code: game },
    { code: ask || "()" },
    ...more,
  );
}

/** The type of the right answer, and its text. */
export const answerTo = (
  session: Session,
  exercise: Exercise,
): Promise<[type: string, text: string]> =>
  onAnswer(session, exercise, "wanted => [type_of(wanted), str(wanted)]");

export async function judge(
  session: Session,
  exercise: Exercise,
  answer: string,
): Promise<Verdict> {
  const [type, wanted] = await answerTo(session, exercise);
  const plain = (text: string): string =>
    bare(text)
      .toLowerCase()
      .replace(/^[[("]|[\])".]$/g, "");
  if (bare(answer) === bare(wanted)) return RIGHT;
  if (type === "game" || type === "number") {
    const hasArrows = /\^|v/.test(wanted.replaceAll("omega^", ""));
    return judgeGame(session, exercise, hasArrows ? answer : withoutPowers(answer), wanted);
  }
  if (plain(answer) === plain(wanted)) return RIGHT;
  if (type === "boolean")
    return { yes: "true", y: "true", no: "false", n: "false" }[plain(answer)] === wanted
      ? RIGHT
      : WRONG;
  if (type !== "outcome") return WRONG;
  const letter = outcome(answer);
  if (!letter)
    return {
      isRight: false,
      words: "Answer L, R, N or P, or say who wins: Left, Right, the first player or the second.",
    };
  return letter === wanted ? RIGHT : WRONG;
}

async function judgeGame(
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
