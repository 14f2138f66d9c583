// Answers as students write them, turned into what the engine reads.

const WORDS: [RegExp, string][] = [
  [/[−–—]/g, "-"],
  [/[∗★⋆]/g, "*"],
  [/^(the )?(answer|value|it)? ?(is|=|:) ?|[.!]$/g, ""],
  [/\+ ?\/ ?-|\+-|plus or minus/g, "±"],
  [/\b(minus|negative)\b ?/g, "-"],
  [/\bplus\b/g, "+"],
  [/(?<![a-z])(w|ω)(?![a-z])/g, "omega"],
  [/\bdouble[ -]?(up|down)\b/g, "$1 $1"],
  [/ ?(?<![a-z])up\b ?/g, "^"],
  [/ ?(?<![a-z])down\b ?/g, "v"],
  [/ ?(?<![a-uw-z])star(?![a-z]) ?/g, "*"],
  [/\b(an? |one[ -])?half\b/g, "1/2"],
  [/^(-?\d+),(\d+)$/, "$1.$2"],
  [/omega ?[*×·] ?(\d+)/g, "$1omega"],
  [/(\d+\/\d+) omega/g, "($1)omega"],
  [/^\+ ?/, ""],
  [/^[^{}]*\|.*/, "{$&}"],
];

const NUMERALS = "zero one two three four five six seven eight nine ten".split(" ");

const lowered = (answer: string): string => answer.trim().toLowerCase().replace(/\s+/g, " ");
const withDigits = (text: string): string =>
  text.replace(/[a-z]+/g, (word) =>
    NUMERALS.includes(word) ? String(NUMERALS.indexOf(word)) : word,
  );

/** A game in the notation of `parse`. */
export const notation = (answer: string): string =>
  withDigits(
    WORDS.reduce((text, [words, sign]) => text.replace(words, sign), lowered(answer)),
  ).trim();

/** The text with its powers of numbers worked out. To `parse`, 2^3 is 2 and three ups. */
export const withoutPowers = (text: string): string =>
  text.replace(
    /(?:(?<![\d.])(\d+)|\((\d+)\/(\d+)\)) ?\^ ?(?:(-?\d{1,3})|\((-?\d{1,3})\))(?!\d)/g,
    (_, whole, top, bottom, plain, bracketed) => {
      const exponent = Number(plain ?? bracketed);
      const powers = [whole ?? top, bottom ?? 1].map(
        (it) => BigInt(it) ** BigInt(Math.abs(exponent)),
      );
      return `(${(exponent < 0 ? powers.reverse() : powers).join("/")})`;
    },
  );

/** Without spaces, but for one between two digits: 1 1/2 is not 11/2. */
export const bare = (text: string): string =>
  text.replace(/\s+/g, " ").replace(/(?<!\d) | (?!\d)/g, "");

/** The terms of a sum, each with any minus sign. Brackets hold a term together. */
export function terms(text: string): string[] {
  const all = [""];
  let depth = 0;
  for (const letter of text) {
    const last = all.at(-1)!.trim();
    depth += Number("({[".includes(letter)) - Number(")}]".includes(letter));
    if (depth === 0 && "+-±".includes(letter) && /[^-±/·_]$/.test(last) && !/omega\^$/.test(last))
      all.push("");
    all[all.length - 1] += letter === "+" && depth === 0 ? "" : letter;
  }
  return all.map((it) => it.trim().replace(/^- /, "-"));
}

const OPPOSITES: Record<string, string> = { L: "R", R: "L", N: "P", P: "N" };
const CLASSES: [string, RegExp][] = [
  ["L", /^(l|left|blue|positive)$/],
  ["R", /^(r|right|red|negative)$/],
  ["N", /^(n|next|first|1st|starts|fuzzy)$/],
  ["P", /^(p|previous|second|2nd|zero)$/],
  ["D", /^(d|draw|drawn)$/],
];

/** The letter of an outcome, if the words name just one. */
export function outcome(answer: string): string | undefined {
  // "Left wins, whoever starts" is about Left.
  const text = withDigits(lowered(answer))
    .replace(/player ?([12])/, (_, number) => (number === "1" ? "first" : "second"))
    .replace(/(left|right)(.*)(whoever|no matter who|regardless of who) .*/, "$1$2");
  const words = text.split(/[^a-z\d]+/);
  const named = CLASSES.filter(([, names]) => words.some((it) => names.test(it))).map(
    ([letter]) => letter,
  );
  if (named.length !== 1 || words.some((it) => /^(not|t|never|cannot|if|or)$/.test(it)))
    return undefined;
  return words.some((it) => /^los[est]/.test(it)) ? OPPOSITES[named[0]] : named[0];
}

const CONDITIONS: [RegExp, string][] = [
  [/[−–]/g, "-"],
  [/^(.+?) ?(?:≡|==?) ?([^()=]+?) ?\(? ?mod (\d+) ?\)?$/, "($1 - ($2)) % $3 == 0"],
  [/\b(\w) is (not )?(even|odd)\b/g, "$2is_$3($1)"],
  [/\b(\w) is (not )?(?:a multiple of|divisible by) (\d+)/g, "$2$1 % $3 == 0"],
  [/\bmod\b/g, "%"],
  [/≠/g, "!="],
  [/≤/g, "<="],
  [/≥/g, ">="],
  [/&&/g, " and "],
  [/\|\|/g, " or "],
  [/(?<![=<>!])=(?!=)/g, "=="],
  [/== ?(\d+(?:(?:,? or |, ?)\d+)+)(?= and | or |$)/g, " in [$1]"],
  [/(?<=\[[\d, or]*),? or /g, ", "],
  [
    /(?<=^|\b(?:and|or|not) )((?:(?! and | or ).)+?) ?(?:is in|\bin|∈) ?[[{(]([\d, ]*)[\]})]/g,
    "contains([$2], $1)",
  ],
];

/** A condition on some sizes, in the language. */
export function condition(answer: string, variable: string): string {
  const text = lowered(answer).replace(/\.$/, "");
  const whole = text
    .replace(/^(?:the )?multiples of/, `${variable} is a multiple of`)
    .replace(/^(?:the )?(even|odd)( numbers| heaps)?$/, `${variable} is $1`);
  // A congruence has its one "mod" at the end.
  const rules = /(mod|%).*(mod|%)|\b(and|or)\b|,/.test(whole)
    ? CONDITIONS.toSpliced(1, 1)
    : CONDITIONS;
  return rules.reduce((text, [words, code]) => text.replace(words, code), whole);
}
