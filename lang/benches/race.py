"""Times each script in `scripts` against its twin in Python: `python3 race.py path/to/cgt`."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 3


def run(*command: str | Path) -> tuple[float, int, bytes]:
    """The wall time, the peak memory in MiB on Linux, and the output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss >> 10, output


def main(cgt: str) -> None:
    ratios = []
    for script in sorted(Path(__file__).with_name("scripts").glob("*.cgt")):
        own, memory, answer = min(run(cgt, script) for _ in range(RUNS))
        twin = script.with_suffix(".py")
        python, python_memory, expected = min(run(sys.executable, twin) for _ in range(RUNS))
        if answer != expected:
            sys.exit(f"{script.name} prints {answer!r}, and its twin prints {expected!r}")
        ratios.append(python / own)
        print(f"{script.stem:14} {own:5.2f} s {memory:4} MiB", end="   ")
        print(f"Python {python:5.2f} s {python_memory:4} MiB {python / own:5.1f}")
    print(f"mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
