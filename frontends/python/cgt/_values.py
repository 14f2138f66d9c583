"""The values that Python has no type for."""

from __future__ import annotations

import inspect
import itertools
import numbers
import uuid
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native, _output
from ._errors import Undecided

if TYPE_CHECKING:
    from typing_extensions import Self

# The library, by name.
LIBRARY: dict[str, Any] = {}


def binary(symbol: str, *, is_reflected: bool = False) -> Callable[[Value, object], Any]:
    def method(self: Value, other: object) -> Any:
        # A float is let through, to be refused: `g == 0.5` must not just be false.
        if not isinstance(other, OPERANDS):
            return NotImplemented
        return _native.operate(symbol, *((other, self) if is_reflected else (self, other)))

    return method


class Value:
    """A value of the language. It never changes, and `==` and `<` mean what they mean there."""

    __slots__ = ("_handle", "_shown")
    _handle: _native.Handle
    _shown: dict[str, str]

    def __new__(cls) -> Self:
        raise TypeError(f"a {cls.__name__} comes from a function of cgt, or from cgt.eval")

    @classmethod
    def _around(cls, handle: _native.Handle) -> Self:
        value = object.__new__(cls)
        value._handle = handle
        return value

    __eq__ = binary("==")
    __lt__ = binary("<")
    __le__ = binary("<=")
    __gt__ = binary(">")
    __ge__ = binary(">=")

    def __hash__(self) -> int:
        key = _native.key(self._handle)
        if key is None:
            raise Undecided("this has no hash, since it is not known which values equal it")
        return hash(key)

    def __repr__(self) -> str:
        return _native.text(self._handle)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, _native.dump(self._handle)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _bundle(self) -> dict[str, str]:
        if not hasattr(self, "_shown"):
            self._shown = _output.bundle(_native.view(self._handle))
        return self._shown

    def _repr_latex_(self) -> str | None:
        return self._bundle().get("text/latex")

    def _repr_svg_(self) -> str | None:
        return self._bundle().get("image/svg+xml")

    def _repr_html_(self) -> str | None:
        return self._bundle().get("text/html")


OPERANDS = (Value, int, numbers.Number, list, tuple, set, frozenset, dict, range)


class Game(Value):
    """A game. `Game([0], [cgt.star])` is {0 | *}: the arguments are each player's options.

    Games are equal if their values are, and two games may be neither <= nor >= each other.
    A result that is a rational number comes as an int or a Fraction instead.
    """

    __slots__ = ()

    def __new__(cls, left: object = (), right: object = ()) -> Game:  # noqa: PYI034
        sides = ([] if isinstance(side, tuple) and not side else side for side in (left, right))
        game: Game = _native.operate("{|}", *sides)
        return game

    __add__ = binary("+")
    __radd__ = binary("+", is_reflected=True)
    __sub__ = binary("-")
    __rsub__ = binary("-", is_reflected=True)
    __mul__ = binary("*")
    __rmul__ = binary("*", is_reflected=True)
    __truediv__ = binary("/")
    __rtruediv__ = binary("/", is_reflected=True)
    __floordiv__ = binary("div")
    __rfloordiv__ = binary("div", is_reflected=True)
    __mod__ = binary("%")
    __rmod__ = binary("%", is_reflected=True)
    __pow__ = binary("^")
    __rpow__ = binary("^", is_reflected=True)

    def __neg__(self) -> Any:
        return _native.negate(self._handle)

    def __pos__(self) -> Game:
        return self

    def __abs__(self) -> Any:
        return LIBRARY["abs"](self)

    def __bool__(self) -> bool:
        return self != 0


class Name(Value):
    """A player or an outcome. It equals its name."""

    __slots__ = ("_name",)
    _name: str

    def __eq__(self, other: object) -> bool:
        name = other._name if isinstance(other, Name) else other
        return isinstance(name, str) and name == self._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_library, (self._name,)


NAMES: dict[str, Name] = {}


def named(text: str, handle: _native.Handle) -> Name:
    if text not in NAMES:
        NAMES[text] = Name._around(handle)
        NAMES[text]._name = text
    return NAMES[text]


class ProvedOutcome(Name):
    """An outcome with its reason, which `explain` gives."""

    __slots__ = ()
    __reduce__ = Value.__reduce__

    @classmethod
    def _tagged(cls, name: str, handle: _native.Handle) -> Self:
        outcome = cls._around(handle)
        outcome._name = name
        return outcome


class Tagged:
    """A tuple or a string that stands for a value with more to it. One that is made anew is plain."""

    _handle: _native.Handle

    @classmethod
    def _tagged(cls, plain: object, handle: _native.Handle) -> Self:
        data = cls(plain)  # type: ignore[call-arg]
        data._handle = handle
        return data

    def __reduce__(self) -> str | tuple[Any, ...]:
        if hasattr(self, "_handle"):
            return load, _native.dump(self._handle)
        return type(self), self.__getnewargs__()  # type: ignore[attr-defined]


class Period(Tagged, tuple[int, ...]):
    """A preperiod, a period and a saltus, with their proof, which `explain` gives."""


class Picture(Tagged, str):
    """SVG, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


class Explanation(Tagged, str):
    """The lines that `explain` gives, which a notebook typesets."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        if not hasattr(self, "_handle"):
            return None
        return _output.bundle(_native.view(self._handle)).get("text/html")


HOLDERS = (Value, Tagged)


class Board(Value):
    """A grid or a graph. An index is a cell or a vertex."""

    __slots__ = ()
    __iter__ = None

    def __getitem__(self, place: object) -> Any:
        return _native.operate("[]", self, place)


class Sequence(Value):
    """A lazy sequence, a table, a thermograph, or a set or a map that Python cannot hold."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return _native.Items(self._handle)

    def __len__(self) -> int:
        length = LIBRARY["len"](self)
        if not isinstance(length, int):
            raise OverflowError("this sequence never ends")
        return length

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __contains__(self, item: object) -> bool:
        return bool(LIBRARY["contains"](self, item))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            if index.stop is None or min(index.start or 0, index.stop, index.step or 1) < 0:
                return list(self)[index]
            return list(itertools.islice(self, index.start, index.stop, index.step))
        is_from_end = isinstance(index, numbers.Integral) and int(index) < 0
        return _native.operate("[]", self, int(index) + len(self) if is_from_end else index)


class Function(Value):
    """A function of the language."""

    def __call__(self, /, *unnamed: object, **named: object) -> Any:
        return _native.call(self._handle, unnamed, named)

    @property
    def __signature__(self) -> inspect.Signature | None:
        kind: Any = inspect.Parameter.POSITIONAL_OR_KEYWORD
        parameters = []
        try:
            for name, is_optional, is_rest in _native.signature(self._handle):
                default = ... if is_optional and not is_rest else inspect.Parameter.empty
                own = inspect.Parameter.VAR_POSITIONAL if is_rest else kind
                parameters.append(inspect.Parameter(name, own, default=default))
                kind = inspect.Parameter.KEYWORD_ONLY if is_rest else kind
            return inspect.Signature(parameters)
        except ValueError:
            # Python has no such parameters, as when one is called `from`.
            return None


class Ruleset(Function):
    """A function that makes the positions of a game."""

    def __reduce__(self) -> tuple[Any, ...]:
        token = TOKENS.setdefault(self, uuid.uuid4().hex)
        RULESETS[token] = self
        return load_ruleset, (token, *_native.dump(self._handle))


# A process makes a ruleset once, however often it arrives, and so keeps its solved positions.
TOKENS: dict[Ruleset, str] = {}
RULESETS: dict[str, Ruleset] = {}


# Stored pickles name these three functions.
def load(text: str, guests: list[object]) -> Any:
    return _native.load(text, guests)


def load_ruleset(token: str, text: str, guests: list[object]) -> Ruleset:
    if token not in RULESETS:
        TOKENS[RULESETS.setdefault(token, load(text, guests))] = token
    return RULESETS[token]


def from_library(name: str) -> Any:
    return LIBRARY[name]
