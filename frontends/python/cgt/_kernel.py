"""The Jupyter kernel."""

from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from . import _native, _output
from ._errors import Error

Reply = dict[str, Any]


class Cell(_output.Sink):
    """Sends each output to the notebook as it happens."""

    def __init__(self, kernel: Kernel, is_silent: bool) -> None:
        self.kernel, self.is_silent = kernel, is_silent

    def send(self, kind: str, **content: object) -> None:
        if not self.is_silent:
            self.kernel.send_response(self.kernel.iopub_socket, kind, content)

    def is_notebook(self) -> bool:
        return True

    def line(self, text: str) -> None:
        self.send("stream", name="stdout", text=text + "\n")

    def warning(self, report: str) -> None:
        self.send("stream", name="stderr", text=report)

    def result(self, view: str) -> None:
        count = self.kernel.execution_count
        self.send("execute_result", data=_output.bundle(view), metadata={}, execution_count=count)

    def display(self, data: dict[str, str]) -> None:
        self.send("display_data", data=data, metadata={})


class CgtKernel(Kernel):
    implementation = "cgt"
    implementation_version = _native.VERSION
    banner = f"cgt {_native.VERSION}. Try {{0 | *}}, or :help."
    language_info = {  # noqa: RUF012
        "name": "cgt",
        "version": _native.VERSION,
        "mimetype": "text/x-cgt",
        "file_extension": ".cgt",
        "pygments_lexer": "text",
    }

    @property
    def kernel_info(self) -> Reply:
        # There is no debugger, and one session cannot serve subshells at once.
        return {**super().kernel_info, "supported_features": []}

    async def do_execute(self, code: str, silent: bool, *_: object, **__: object) -> Reply:
        cell = _output.sink = Cell(self, silent)
        reply = {"execution_count": self.execution_count}
        try:
            _native.run(f"<cell {self.execution_count}>", code)
        except (Error, KeyboardInterrupt) as error:
            report = str(error) or "interrupted"
            fault = {
                "ename": type(error).__name__,
                "evalue": report.partition("\n")[0],
                "traceback": [f"Error: {report}"],
            }
            cell.send("error", **fault)
            return {**reply, **fault, "status": "error"}
        return {**reply, "status": "ok", "payload": [], "user_expressions": {}}

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        start, found = _native.complete(code[:cursor_pos], code[cursor_pos:])
        return {
            "status": "ok",
            "matches": list(dict.fromkeys(found)),
            "cursor_start": start,
            "cursor_end": cursor_pos,
            "metadata": {},
        }

    async def do_inspect(self, code: str, cursor_pos: int, *_: object, **__: object) -> Reply:
        help = _native.inspect(code[:cursor_pos], code[cursor_pos:])
        data = {"text/plain": help} if help else {}
        return {"status": "ok", "found": bool(help), "data": data, "metadata": {}}

    async def do_is_complete(self, code: str) -> Reply:
        if _native.is_unfinished(code):
            return {"status": "incomplete", "indent": "  "}
        return {"status": "complete"}


def main() -> None:
    """`kernel.json` takes the notebook's folder off the path, so that no file there hides a module."""
    IPKernelApp.launch_instance(kernel_class=CgtKernel, ignore_cwd=True)
