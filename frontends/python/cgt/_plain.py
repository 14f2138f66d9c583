"""Python's rarer kinds of object, as the common ones that the session takes."""

import functools
import inspect
import itertools
import numbers
import operator
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sized
from fractions import Fraction
from typing import Any

from . import _native, _networkx
from ._errors import SizeLimit, WrongType
from ._values import Name

# An iterator does not say whether it ends.
MOST_ITEMS = 100_000


def plain(thing: Any) -> object:
    if isinstance(thing, numbers.Integral):
        return operator.index(thing)
    if isinstance(thing, numbers.Rational):
        return Fraction(int(thing.numerator), int(thing.denominator))
    if isinstance(thing, numbers.Number):
        raise WrongType(f"{thing!r} is a {type(thing).__name__}: use an int or a Fraction")
    if isinstance(thing, os.PathLike):
        return os.fsdecode(thing)
    if isinstance(thing, range):
        return ranges()(thing.start, thing.stop, thing.step)
    if networkx := sys.modules.get("networkx"):
        views = networkx.reportviews
        if isinstance(thing, networkx.Graph):
            return _networkx.graph(thing)
        if isinstance(thing, views.OutEdgeView | views.OutEdgeDataView):
            return _networkx.edges(thing)
        if isinstance(thing, views.NodeView):
            return list(thing)
    if isinstance(thing, Mapping):
        return dict(thing)
    if hasattr(thing, "itertuples") and list(thing.columns[:2]) == ["source", "target"]:
        return _networkx.edges(thing.itertuples(index=False, name=None))
    if hasattr(thing, "__array__") and (numpy := sys.modules.get("numpy")):
        return of_array(numpy.asanyarray(thing))
    if isinstance(thing, bytes | bytearray) or not isinstance(thing, Iterable):
        raise WrongType(f"cgt has no value like a {type(thing).__name__}")
    if hasattr(thing, "edges"):
        raise WrongType(
            f"a {type(thing).__name__} is not networkx's: give its edges to cgt.graph, with its vertices"
        )
    items = list(thing if isinstance(thing, Sized) else itertools.islice(thing, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS and not isinstance(thing, Sized):
        raise SizeLimit(
            f"an iterator may give {MOST_ITEMS:,} items: make a list of more, and write an "
            "infinite sequence in the language, as in cgt.eval('sum(1/2^i for i in 1..)')"
        )
    return items


def of_array(array: Any) -> object:
    """An array, a table or a scalar. Floats will do only in an adjacency matrix, as networkx makes it."""
    kind, shape = array.dtype.kind, array.shape
    if (
        kind == "f"
        and len(shape) == 2
        and shape[0] == shape[1]
        and ((array == 0) | (array == 1)).all()
    ):
        return array.astype(int).tolist()
    if kind in "fcmM" and array.size:
        raise WrongType(f"this array holds {array.dtype}: use an int or a Fraction for each item")
    return array.tolist()


@functools.cache
def ranges() -> Any:
    steps = "(a + step * i for i in 0..<-((a - b) div step))"
    return _native.evaluate(f"(a, b, step) => if step == 1 then a..<b else {steps}", {})


def takes_player(moves: Callable[..., object]) -> bool:
    """Whether it has a second parameter. One that may be meant for something else is refused."""
    parameters = parameters_of(moves, follow_wrapped=False)
    if not parameters or any(it.kind is it.VAR_POSITIONAL for it in parameters):
        parameters = parameters_of(moves, follow_wrapped=True)
    for second in [it for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD][1:2]:
        has_player = isinstance(second.default, Name | str) and second.default in ("Left", "Right")
        if second.default is second.empty or second.name == "player" or has_player:
            return True
        raise WrongType(
            f"the second parameter of `moves`, `{second.name}`, has a default, so it may or may not be "
            "the player: if it is, call it `player`; if the game is impartial, put `*,` before it"
        )
    if any(it.kind is it.VAR_POSITIONAL or it.name == "player" for it in parameters):
        raise WrongType(
            "`moves` has to take the position alone, or the position and then the player"
        )
    return False


def parameters_of(function: Callable[..., object], follow_wrapped: bool) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function, follow_wrapped=follow_wrapped).parameters.values())
    except ValueError:  # It is built in, as `range` is.
        return []
