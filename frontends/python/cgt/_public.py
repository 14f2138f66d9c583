"""The names of the module that are not the library's."""

from ._errors import (
    DomainError,
    Error,
    Failed,
    FileError,
    MemoryLimit,
    ParseError,
    SizeLimit,
    TimeLimit,
    Undecided,
    Unfinished,
    UnknownName,
    Unrepresentable,
    WrongType,
)
from ._native import VERSION as __version__
from ._networkx import to_networkx
from ._session import eval, load_ipython_extension, set_limits
from ._values import Function, Game, Sequence, Value

__all__ = [
    "DomainError",
    "Error",
    "Failed",
    "FileError",
    "Function",
    "Game",
    "MemoryLimit",
    "ParseError",
    "Sequence",
    "SizeLimit",
    "TimeLimit",
    "Undecided",
    "Unfinished",
    "UnknownName",
    "Unrepresentable",
    "Value",
    "WrongType",
    "__version__",
    "eval",
    "load_ipython_extension",
    "set_limits",
    "to_networkx",
]
