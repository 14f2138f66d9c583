// The answers to the course's exercises, lesson by lesson, worked out from the lessons and not by the engine.
export const ANSWERS = [
  // Who wins
  [
    { right: ["L", "l", "Left", "left wins"], wrong: ["R", "first player"] },
    { right: ["R", "Right", "right wins"], wrong: ["L", "first player"] },
    { right: ["P", "p", "second player"], wrong: ["N", "draw"] },
    { right: ["N", "first player", "next player"], wrong: ["Left", "second player"] },
  ],
  // Sums and equality
  [
    { right: ["-2", "- 2"], wrong: ["2", "-1", "domineering(1, 4)"] },
    { right: ["2", "+2"], wrong: ["2.5", "1 + 1", "domineering(5, 1)"] },
    { right: ["-2", "- 2"], wrong: ["4", "1 - 3", "domineering(2, 1) + domineering(1, 6)"] },
    { right: ["P", "second player", "previous player"], wrong: ["N", "Left"] },
  ],
  // Half a move
  [
    { right: ["-1/2", "-0.5"], wrong: ["1/2", "0", 'stalk("rb")'] },
    { right: ["0", "{|}"], wrong: ["-1/4", "1", "{-3 | 5/2}"] },
    { right: ["1/4", "0.25"], wrong: ["1/3", "-1", "{0 | 1/2, 1}"] },
    { right: ["3/2", "1.5", "1 1/2"], wrong: ["2", "5/2", "2 - 1/2"] },
  ],
  // Nim and the nimbers
  [
    { right: ["0", "*0"], wrong: ["*8", "*4 + *4", "nim(4, 4)"] },
    { right: ["*3", "∗3"], wrong: ["3", "*11", "*1 + *4 + *6"] },
    { right: ["*2", "∗2"], wrong: ["2", "*5", "subtraction([1, 2], 5)"] },
    { right: ["*", "*1", "star"], wrong: ["1", "*4", "kayles(4)"] },
  ],
  // The simplest form
  [
    { right: ["{6 | 2}", "{6|2}"], wrong: ["{4 | 2}", "4", "{4, 6 | 2}"] },
    { right: ["{5 | 0}", "{5|0}"], wrong: ["{5 | 3}", "{5 | 0, 3}", "{2, 5, -1 | 0, 3}"] },
    { right: ["1/2", "0.5"], wrong: ["0", "{0, {4 | -2} | 1}"] },
    { right: ["{1 | -1}", "±1", "+-1", "+/-1"], wrong: ["0", "*", "domineering(2, 2)"] },
  ],
  // Smaller than any number
  [
    { right: ["*", "star", "{0|0}"], wrong: ["0", 'clobber("xo")'] },
    { right: ["v", "down", "↓", "{*|0}"], wrong: ["up", "-1", 'clobber("xoo")'] },
    { right: ["L", "Left", "left wins"], wrong: ["N", "second player"] },
  ],
  // Hot games
  [
    { right: ["2", "2.0"], wrong: ["4", "{4 | 0}"] },
    { right: ["5/2", "2.5", "2 1/2"], wrong: ["9/2", "5", "{7 | -2}"] },
    { right: ["9/2", "4.5", "4 1/2"], wrong: ["9", "5/2"] },
    { right: ["3", "3.0"], wrong: ["2", "5/2", "7/2"] },
  ],
  // Infinite sums
  [
    { right: ["omega", "w", "ω"], wrong: ["2*omega", "2 + 2 + 2 + ..."] },
    { right: ["1/2", "0.5"], wrong: ["1", "7/16", "1/4 + 1/8 + 1/16 + ..."] },
    { right: ["omega/2", "w/2", "ω/2"], wrong: ["omega", "omega - 1", "1/2 + 1/2 + 1/2 + ..."] },
    { right: ["0", "{|}"], wrong: ["*", "omega", "sum(repeat(*))"] },
  ],
  // Find the pattern
  [
    { right: ["n % 3 == 0", "n%3==0", "n mod 3 = 0"], wrong: ["n % 3 == 1", "is_even(n)"] },
    {
      right: [
        "(n % 16) % 3 == 0 and n % 16 < 15",
        "n % 16 % 3 == 0 and not n % 16 == 15",
        "n mod 16 = 0 or n mod 16 = 3 or n mod 16 = 6 or n mod 16 = 9 or n mod 16 = 12",
      ],
      wrong: ["n % 3 == 0", "n % 3 == 0 and n < 15", "(n % 16) % 3 == 0"],
    },
    {
      right: ["a % 3 == b % 3", "a mod 3 = b mod 3", "(a - b) % 3 == 0"],
      wrong: ["a == b", "(a + b) % 3 == 0", "a % 3 == 0 and b % 3 == 0"],
    },
  ],
];
