from collections.abc import Iterator
from typing import Any, final

VERSION: str

@final
class Handle: ...

@final
class Items(Iterator[Any]):
    def __new__(cls, handle: Handle) -> Items: ...
    def __next__(self) -> Any: ...

def main(arguments: list[str]) -> None: ...
def set_limits(seconds: float | None, mib: int | None, threads: int | None) -> None: ...
def library() -> list[tuple[str, Any, str]]:
    """Each name, with its value and its help."""

def signature(handle: Handle) -> list[tuple[str, bool, bool]]:
    """Each parameter, whether it is optional, and whether it takes all the other arguments."""

def call(function: Handle, unnamed: tuple[object, ...], named: dict[str, object]) -> Any: ...
def operate(operator: str, a: object, b: object) -> Any: ...
def negate(game: Handle) -> Any: ...
def key(handle: Handle) -> object:
    """A number that equal values share, and that is the value if it is rational; or None."""

def evaluate(code: str, named: dict[str, object]) -> Any: ...
def run(name: str, cell: str) -> None:
    """Runs a program, or a command such as `:clear`."""

def text(handle: Handle) -> str: ...
def view(handle: Handle) -> str:
    """What a notebook shows of a value, as JSON."""

def dump(handle: Handle) -> tuple[str, list[object]]:
    """The text of a value, and the functions and rulesets that must go with it."""

def load(text: str, guests: list[object]) -> Any: ...
def is_unfinished(code: str) -> bool: ...
def complete(before: str, after: str) -> tuple[int, list[str]]:
    """Where the word at the cursor starts, and what it may become."""

def inspect(before: str, after: str) -> str | None: ...
