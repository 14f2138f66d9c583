"""Races `cgt` against its rivals, and prints the tables of `docs/performance.md`.

It builds what it needs under `target`, with Cargo and pip. Every answer is checked.
"""

import argparse
import statistics
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "target" / "race"
# A command is run again until it has taken so many seconds in all, or has been run so often.
SECONDS, RUNS = 2, 5

Command = list[str | Path]


class Row(NamedTuple):
    name: str
    arguments: Command
    rival: Command


def grid(rows: int, columns: int) -> str:
    return "|".join(["." * columns] * rows)


def edges(rows: int, columns: int) -> list[tuple[int, int]]:
    across = [(n, n + 1) for n in range(rows * columns) if (n + 1) % columns]
    return across + [(n, n + columns) for n in range((rows - 1) * columns)]


def values() -> Iterator[Row]:
    """The birthday of a canonical form, which needs all of it."""
    python = WORK / "python" / "bin" / "python"
    venv.create(python.parents[1], with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "cgt-py==0.11.0", "anywidget"]
    subprocess.run([python, *install], check=True, stdout=sys.stderr)
    boards = [
        ("Domineering 3×9", "Domineering", grid(3, 9)),
        ("Domineering 5×6 with five holes", "Domineering", "#...#.|......|...#..|.#....|.....#"),
        ("Amazons 3×4", "Amazons", "x...|....|.#.o"),
        ("Konane 4×6", "Konane", "xoxoxo|ox..ox|xo.oxo|oxoxo."),
        ("Fission 4×6", "Fission", "......|.x..x.|..x...|......"),
    ]
    games = [(name, game, f'"{board}"', f'"{board}"') for name, game, board in boards]
    for game, rows, columns in [("Snort", 3, 5), ("Col", 3, 5)]:
        graph = edges(rows, columns)
        theirs = f"Graph({rows * columns}, {graph})"
        games.append((f"{game} on a {rows}×{columns} grid", game, f"{graph}", theirs))
    for name, game, own, theirs in games:
        # The time that it takes to start Python and to import the package is left out.
        rival = f"""
import sys, time
from cgt_py import *
start = time.perf_counter()
print({game}({theirs}).canonical_form.birthday)
print(time.perf_counter() - start, file=sys.stderr)"""
        yield Row(name, ["-e", f"birthday({game.lower()}({own}))"], [python, "-c", rival])


def plain() -> Iterator[Row]:
    program = WORK / "plain"
    flags = ["--edition", "2024", "-O", "-C", "target-cpu=native"]
    subprocess.run(["rustc", *flags, HERE / "plain.rs", "-o", program], check=True)
    for question, rival in [
        ("grundy(cram(3, 10))", "cram 3 10"),
        ("grundy(node_kayles(grid_graph(6, 7)))", "node_kayles 6 7"),
        ("grundy(chomp(6, 24))", "chomp 6 24"),
        ('grundy(octal("0.00007", 60000))', "octal 5 60000"),
        ("outcome(snort(grid_graph(4, 6)))", "snort 4 6"),
        ("misere_outcome(domineering(5, 6))", "misere_domineering 5 6"),
        ("remoteness(domineering(5, 5), Left)", "remoteness 5 5"),
    ]:
        yield Row(f"`{question}`", ["-e", question], [program, *rival.split()])


def scripts() -> Iterator[Row]:
    for script in sorted((HERE / "scripts").glob("*.cgt")):
        yield Row(f"`{script.stem}`", [script], [sys.executable, script.with_suffix(".py")])


RACES = {
    "values": ("cgt-py", values),
    "plain": ("Plain Rust", plain),
    "scripts": ("Python", scripts),
}


def timed(command: Command) -> tuple[float, str]:
    """The median wall time, or the time that the command reports as an error, and its output."""
    times: list[float] = []
    while sum(times) < SECONDS and len(times) < RUNS:
        start = time.perf_counter()
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode:
            sys.exit(f"{command} failed:\n{run.stderr}")
        times.append(float(run.stderr or time.perf_counter() - start))
    return statistics.median(times), run.stdout


def race(cgt: Path, rival: str, rows: Iterator[Row]) -> None:
    print(f"| Question | `cgt` | On one thread | {rival} | Ratio |\n|---|--:|--:|--:|--:|")
    ratios = []
    for row in rows:
        own, answer = timed([cgt, *row.arguments])
        alone, same = timed([cgt, "--threads", "1", *row.arguments])
        theirs, expected = timed(row.rival)
        if not answer == same == expected:
            sys.exit(f"{row.name}: {answer!r}, on one thread {same!r}, and by {rival} {expected!r}")
        ratios.append(theirs / own)
        cells = [row.name, *(f"{it:.3f} s" for it in [own, alone, theirs]), f"{ratios[-1]:.3g}"]
        print(f"| {' | '.join(cells)} |", flush=True)
    print(f"\nMean {statistics.geometric_mean(ratios):.3g}, least {min(ratios):.3g}.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=RACES, help="run one race")
    parser.add_argument("--cgt", type=Path, help="race this build, and do not make one")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    if not arguments.cgt:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    for name in [arguments.only] if arguments.only else RACES:
        rival, rows = RACES[name]
        race(arguments.cgt or ROOT / "target" / "release" / "cgt", rival, rows())


if __name__ == "__main__":
    main()
