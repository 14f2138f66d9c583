"""`python -m cgt.install_kernel` offers this environment's kernel to every Jupyter of the user."""

import argparse
import importlib.util
import json
import sys
import tempfile
from pathlib import Path

# The wheel has the same in `kernel.json`, with a bare `python`, which Jupyter takes for its own.
START = (
    "import sys; sys.path = [it for it in sys.path if it]; import cgt._kernel; cgt._kernel.main()"
)
SPEC = {
    "argv": [sys.executable, "-c", START, "-f", "{connection_file}"],
    "display_name": "cgt",
    "language": "cgt",
    "metadata": {"debugger": False},
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cgt.install_kernel", description=__doc__)
    parser.add_argument(
        "--prefix", help="offer it only to the Jupyter of the environment in PREFIX"
    )
    prefix = parser.parse_args().prefix
    if not importlib.util.find_spec("ipykernel"):
        sys.exit("Error: the kernel needs ipykernel, which the extra [jupyter] installs")
    from jupyter_client.kernelspec import KernelSpecManager

    with tempfile.TemporaryDirectory() as parent:
        # The folder is copied with its permissions, and a temporary one is private.
        folder = Path(parent, "cgt")
        folder.mkdir()
        (folder / "kernel.json").write_text(json.dumps(SPEC, indent=2))
        try:
            place = KernelSpecManager().install_kernel_spec(
                str(folder), user=not prefix, prefix=prefix
            )
        except OSError as error:
            sys.exit(f"Error: cannot install the kernel: {error}")
    print(f"Installed the kernel in {place}")


if __name__ == "__main__":
    main()
