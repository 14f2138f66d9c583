import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[3] / "examples/new_game.ipynb"


def started(name, **options):
    manager, client = start_new_kernel(kernel_name=name, **options)
    client.manager = manager
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    # No file beside a notebook may hide a module that the kernel needs.
    folder = tmp_path_factory.mktemp("notebook")
    for module in "numbers", "fractions", "json", "cgt":
        (folder / f"{module}.py").write_text("raise SystemExit")
    yield from started("cgt", cwd=folder)


@pytest.fixture(scope="module")
def python():
    yield from started("python3")


def outputs(client, code, react=lambda: None):
    found = []

    def keep(message):
        if message["msg_type"] not in ("status", "execute_input"):
            found.append(message["content"])
            react()

    client.execute_interactive(code, output_hook=keep, timeout=120)
    return found


def test_the_example_prints_what_it_shows():
    def texts(notebook):
        shown = [it for cell in notebook.cells for it in cell.get("outputs", [])]
        return [it.get("text") or it.data["text/plain"] for it in shown]

    notebook = nbformat.read(EXAMPLE, 4)
    stored = texts(notebook)
    assert texts(NotebookClient(notebook, coalesce_streams=True).execute()) == stored != []


@pytest.mark.parametrize(
    ("code", "kind", "part"),
    [
        ("{0 | *}", "text/latex", "\\uparrow"),
        ("table(1..2, 1..2, nim_sum)", "text/html", "<th"),
        ("domineering(2, 2)", "image/svg+xml", "<svg"),
        ("domineering(2, 2)", "text/html", "\\pm 1"),
        ("thermograph({2 | -1})", "image/svg+xml", "<svg"),
        ("draw(^)", "image/svg+xml", "<svg"),
        ("explain(^, *)", "text/html", "$G = {\\uparrow}$"),
        ("explain(^, *)", "text/plain", "G = ^\nH = *"),
        ('explain(ruleset("r", moves = _ => [])("<b>"))', "text/html", "&lt;b&gt;"),
        ("latex(^)", "text/plain", "\\uparrow"),
        ("1..", "text/plain", "1"),
    ],
)
def test_results_are_shown_unasked(kernel, python, code, kind, part):
    outputs(python, "%load_ext cgt")
    for shown in outputs(kernel, code), outputs(python, f"%%cgt\n{code}"):
        assert len(shown) == 1 and part in shown[0]["data"][kind]


def test_python_shows_values_and_shares_the_magics_definitions(python):
    outputs(python, "import cgt")
    outputs(python, "%%cgt\nlet g = {0 | *}")
    assert "\\uparrow" in outputs(python, "cgt.eval('g')")[0]["data"]["text/latex"]


def test_an_error_points_at_its_cause(kernel, python):
    outputs(python, "import cgt")
    for shown in outputs(kernel, "2 + 1/0"), outputs(python, "%%cgt\n2 + 1/0"):
        assert shown[0]["ename"] == "DomainError"
        assert ":1:5" in shown[0]["traceback"][0]


def test_output_streams_and_the_interrupt_loses_nothing(kernel):
    code = 'let kept = 7; print("begun"); count(1..10^15, n => n < 0)'
    interrupts = [kernel.manager.interrupt_kernel]
    shown = outputs(kernel, code, lambda: interrupts and interrupts.pop()())
    assert (shown[0]["text"], shown[1]["ename"]) == ("begun\n", "KeyboardInterrupt")
    assert outputs(kernel, "kept")[0]["data"]["text/plain"] == "7"


def test_completion_and_help(kernel):
    outputs(kernel, "let temperate = 1")
    reply = kernel.complete('"𝔸↑"; tempera', reply=True)["content"]
    assert (reply["matches"], reply["cursor_start"]) == (["temperate", "temperature"], 6)
    assert kernel.complete("\\omeg", reply=True)["content"]["matches"] == ["ω"]
    assert "tax" in kernel.inspect("temperature(", reply=True)["content"]["data"]["text/plain"]
    assert "tax" in outputs(kernel, "temperature?")[0]["text"]


def test_the_commands_of_the_repl(kernel, python, tmp_path):
    outputs(python, "import cgt")
    for run in lambda code: outputs(kernel, code), lambda code: outputs(python, f"%%cgt\n{code}"):
        run("let kept = 7")
        assert "cleared" in run(":clear")[0]["text"]
        assert "kept = 7" in run(":env")[0]["text"]
        assert run(":time kept")[0]["data"]["text/plain"] == "7"
        (tmp_path / "more.cgt").write_text("kept + 1")
        assert run(f":load {tmp_path / 'more.cgt'}")[0]["data"]["text/plain"] == "8"
        assert "alone" in run(":load more.cgt\nkept")[0]["evalue"]
        assert "terminal" in run(":play nim(1)")[0]["evalue"]


def test_the_kernel_offers_no_debugger(kernel):
    info = kernel.kernel_info(reply=True)["content"]
    assert not info.get("debugger") and not info["supported_features"]
    assert kernel.manager.kernel_spec.metadata == {"debugger": False}


def test_another_jupyter_is_told_of_this_python(tmp_path):
    subprocess.run([sys.executable, "-m", "cgt.install_kernel", "--prefix", tmp_path], check=True)
    path = "share/jupyter/kernels/cgt/kernel.json"
    given, own = (json.loads(Path(prefix, path).read_text()) for prefix in (tmp_path, sys.prefix))
    assert given == {**own, "argv": [sys.executable, *own["argv"][1:]]}


def test_a_session_is_saved_only_if_a_script_can_rebuild_it(python, tmp_path):
    save = f"%%cgt\n:save {tmp_path / 'saved.cgt'}"
    outputs(python, "import cgt; cgt.eval('let plain = 1'); cgt.eval('x + 1', x=1)")
    assert "Saved" in outputs(python, save)[0]["text"]
    outputs(python, "cgt.eval('let given = x', x=1)")
    assert "from Python" in outputs(python, save)[0]["evalue"]
