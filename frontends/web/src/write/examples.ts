const files = import.meta.glob<string>("../../../../examples/*.cgt", {
  query: "?raw",
  import: "default",
});

/** The worked examples, by the names of their files. */
export const EXAMPLES = new Map(
  Object.entries(files).map(([path, load]) => [path.replace(/.*\/|\.cgt$/g, ""), load]),
);

export const WELCOME = `# Edit anything. Each result stands beside its statement.
{0 | *}
{2 | -1} + {1 | 0}

# A board is a game too. Open the menu of a result to play it.
let board = domineering(2, 3)
board
thermograph({6 | 2 || 0, {1 | -4}})

# Sums may be infinite.
1/2 + 1/2 + 1/2 + ...
^ + ^ + ^ + ...

# Who wins on a rectangle?
table(2..4, 2..5, (m, n) => outcome(domineering(m, n)))
`;
