"""`try_install.py PACKAGE` has pip put a wheel or a URL in an empty environment, and runs the README's examples there."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

README = Path(__file__).parents[2] / "README.md"

IN_MODULE = """import sys, cgt
for line in sys.stdin:
    if (value := cgt.eval(line)) is not None:
        print(cgt.str(value))"""

IN_KERNEL = """import sys, jupyter_client.manager
with jupyter_client.manager.run_kernel(kernel_name="cgt") as kernel:
    messages = []
    kernel.execute_interactive(sys.stdin.read(), output_hook=messages.append, timeout=120)
for content in (it["content"] for it in messages if "data" in it["content"]):
    print(content["data"]["text/plain"])"""


def main(package: str) -> None:
    session = README.read_text(encoding="utf-8").split("```text\n")[1].split("```")[0]
    program = "\n".join(re.findall("^cgt> (.*)", session, re.MULTILINE))
    # Only a terminal gets Unicode unasked.
    expected = re.sub("cgt> .*\n", "", session).replace("↑", "^")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        venv.create(folder, with_pip=True)
        scripts = Path(folder, "Scripts" if sys.platform == "win32" else "bin")
        python = [str(scripts / "python"), "-I"]
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*python, *pip, package], check=True)
        commands = {"command": [str(scripts / "cgt")], "module": [*python, "-c", IN_MODULE]}
        if "[jupyter]" in package:
            commands["kernel"] = [*python, "-c", IN_KERNEL]
        for name, command in commands.items():
            printed = subprocess.check_output(command, input=program, text=True, cwd=folder)
            if printed != expected:
                sys.exit(f"The {name} printed\n{printed}in place of\n{expected}")
    print(f"The README's examples run in: {', '.join(commands)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
