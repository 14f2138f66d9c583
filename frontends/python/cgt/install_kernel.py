"""`python -m cgt.install_kernel` offers this environment's kernel to every Jupyter of the user."""

import argparse
import importlib.metadata
import importlib.util
import json
import sys
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cgt.install_kernel", description=__doc__)
    parser.add_argument(
        "--prefix", help="offer it only to the Jupyter of the environment in PREFIX"
    )
    prefix = parser.parse_args().prefix
    if not importlib.util.find_spec("ipykernel"):
        sys.exit("Error: the kernel needs ipykernel, which the extra [jupyter] installs")
    from jupyter_client.kernelspec import KernelSpecManager

    files = importlib.metadata.files("cgt-lang") or []
    spec = json.loads(next(it for it in files if it.name == "kernel.json").read_text())
    # Jupyter takes a bare `python` for its own.
    spec["argv"][0] = sys.executable
    with tempfile.TemporaryDirectory() as parent:
        # The folder is copied with its permissions, and a temporary one is private.
        folder = Path(parent, "cgt")
        folder.mkdir()
        (folder / "kernel.json").write_text(json.dumps(spec, indent=2))
        try:
            place = KernelSpecManager().install_kernel_spec(
                str(folder), user=not prefix, prefix=prefix
            )
        except OSError as error:
            sys.exit(f"Error: cannot install the kernel: {error}")
    print(f"Installed the kernel in {place}")


if __name__ == "__main__":
    main()
