import ast
import builtins
import copy
import doctest
import inspect
import itertools
import pickle
import random
import weakref
from fractions import Fraction
from pathlib import Path

import cgt
import pytest

ROOT = Path(__file__).parents[3]


def test_the_manual_prints_what_it_shows():
    blocks = (ROOT / "docs/python.md").read_text().split("```pycon")[1:]
    text = "\n".join(block.split("```")[0] for block in blocks)
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried > 10 and not failed


def test_the_stub_and_the_module_have_the_same_library():
    tree = ast.parse(Path(cgt.__file__ + "i").read_text())
    functions = [it for it in tree.body if isinstance(it, ast.FunctionDef)]
    constants = [it.target.id for it in tree.body if isinstance(it, ast.AnnAssign)]
    assert {it.name for it in functions} | set(constants) == set(cgt._values.LIBRARY)
    for declared in functions:
        function = getattr(cgt, declared.name)
        names = {it.arg for it in ast.walk(declared.args) if isinstance(it, ast.arg)}
        assert function.__doc__.startswith(declared.name)
        assert not names or names <= set(inspect.signature(function).parameters) | {"data"}


def test_importing_everything_hides_none_of_pythons_names():
    assert "temperature" in cgt.__all__ and not set(cgt.__all__) & set(vars(builtins))


@pytest.mark.parametrize(
    "thing",
    [0, -(2**63), 2**63, -(7**500), Fraction(-(2**80), 3), True, "é𝔸", [], [1, (2, "a"), ()]]
    + [{1: [2], (3, 4): 5}, frozenset({1, Fraction(1, 2)})],
)
def test_plain_data_comes_back_as_it_went(thing):
    back = cgt.eval("x", x=thing)
    assert (type(back), back) == (type(thing), thing)


def test_data_with_a_proof_or_a_format_acts_as_plain_data():
    period, picture = cgt.period("0.77"), cgt.svg(cgt.star)
    assert period == (71, 12, 0) and {(71, 12, 0): 1}[period] and repr(period) == "(71, 12, 0)"
    assert cgt.len(pickle.loads(pickle.dumps(type(period)([1, 2])))) == 2
    outcome = cgt.eval('dadaist_outcome([2] ++ cycle([-1, 1]), "annihilating")')
    assert outcome == cgt.L == outcome == "L" and outcome != cgt.R and len({outcome, cgt.L}) == 1
    for same in picture, cgt.eval("x", x=picture), pickle.loads(pickle.dumps(picture)):
        assert same._repr_svg_() == picture and picture.startswith("<svg")


def test_what_nothing_can_reach_is_freed():
    def freed(use):
        def moves(n):
            return []

        watch = weakref.ref(moves)
        use(moves)
        del moves
        return watch() is None

    assert not freed(lambda f: cgt.eval("let y = f; let g(n) = y(n); let y = 0", f=f))
    assert freed(lambda f: cgt.eval("let y = f; let g(n) = y(n); let y = 0; let g = 0", f=f))
    assert freed(lambda f: cgt.eval("n => f(n)", f=f)(1))
    assert freed(lambda f: cgt.eval('let r = ruleset("r", f); let r = 0', f=f))
    assert freed(lambda f: cgt._values.load(*cgt.eval("n => f(n)", f=f).__reduce__()[1])(1))


def test_a_set_that_python_would_spoil_stays_whole():
    assert len(cgt.set([1, True])) == 2
    assert list(cgt.set([[1], [1], [2]])) == [[1], [2]]


@pytest.mark.parametrize("steps", list(itertools.product((-3, 7), (-4, 9), (1, 2, -1, -3))))
def test_a_range_has_its_items(steps):
    assert cgt.list(range(*steps)) == list(range(*steps))


def test_a_float_is_refused_everywhere():
    for attempt in (lambda: cgt.mean(0.5), lambda: cgt.up == 0.5, lambda: cgt.Game([1.0], [])):
        with pytest.raises(TypeError, match="Fraction"):
            attempt()


def test_operators_and_hashes_agree_with_the_definitions():
    def at_most(g, h):
        return not any(at_most(h, x) for x in g[0]) and not any(at_most(x, g) for x in h[1])

    def tree(depth):
        return [[tree(depth - 1) for _ in range(rng.randrange(3 if depth else 1))] for _ in "LR"]

    def game(sides):
        return cgt.Game(*([game(option) for option in side] for side in sides))

    rng = random.Random(1)
    for _ in range(300):
        a, b = tree(2), tree(2)
        g, h = game(a), game(b)
        below, above = at_most(a, b), at_most(b, a)
        assert (g <= h, g >= h, g < h) == (below, above, below and not above)
        assert (g == h) == (g - h == 0) == (len({g, h}) == 1) == (below and above)
        assert hash(g + h + -h) == hash(g) == hash(cgt.canonical(g))


def test_a_game_that_is_a_number_hashes_as_that_number():
    assert {Fraction(1, 2): "half"}[cgt.parse("{0, -1 | 1}")] == "half"
    assert sum([cgt.star, 2 * cgt.up, 1 - cgt.up]) == cgt.parse("1^*")
    assert (cgt.omega + 1) ** 2 - cgt.omega**2 == 2 * cgt.omega + 1
    with pytest.raises(cgt.Undecided):
        hash(cgt.eval("sum(1/factorial(i) for i in 0..)"))


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("{1", cgt.ParseError),
        ("nosuch", NameError),
        ("mean(true)", TypeError),
        ("1/0", cgt.DomainError),
        ("sum(tiny(i) for i in 1..) < 1/2", cgt.Undecided),
        ("assert 1 == 2", AssertionError),
        ('read("no such file")', OSError),
        ("list(1..10^15)", MemoryError),
        ("2^2^40", cgt.SizeLimit),
    ],
)
def test_each_kind_of_error_has_its_exception(code, error):
    with pytest.raises(error) as caught:
        cgt.eval(code)
    assert isinstance(caught.value, cgt.Error) and code in str(caught.value)


def test_what_never_ends_is_refused():
    cyclic = []
    cyclic.append(cyclic)
    with pytest.raises(RecursionError):
        cgt.len(cyclic)
    with pytest.raises(cgt.SizeLimit):
        cgt.sum(itertools.count())
    with pytest.raises(cgt.DomainError):
        list(cgt.repeat(1))
    assert list(itertools.islice(cgt.cycle([1, 2]), 3)) == cgt.cycle([1, 2])[:3] == [1, 2, 1]


def test_a_deep_list_needs_no_deep_recursion_in_python():
    deep = cgt.eval("fold(1..100000, [], (xs, _) => [xs])")
    assert copy.deepcopy(cgt.len(deep)) == 1


def test_a_keyword_binds_a_name_for_one_program():
    add = cgt.eval("let kept = amount; n => n + amount", amount=2)
    assert (add(1), cgt.eval("kept")) == (3, 2)
    with pytest.raises(cgt.UnknownName):
        cgt.eval("amount")


def test_output_and_warnings_go_where_pythons_do(capsys):
    with pytest.warns(UserWarning, match="one thread"):
        cgt.eval('print("a"); 2; let g = sum(repeat(*)); parallel_map([1, 2], _ => type_of(g))')
    assert capsys.readouterr().out == "a\n2\n"


def test_text_in_a_table_stays_text():
    page = cgt.table([["<b>$x$</b>", cgt.up]], ["a", "b"])._repr_html_()
    assert "&lt;b&gt;$x$&lt;/b&gt;</code>" in page and "\\uparrow" in page


def test_within_gives_up_on_python_that_calls_cgt():
    def slow():
        return cgt.birthday(cgt.domineering(7, 7))

    assert cgt.within(Fraction(1, 10), slow, "?") == "?"
    with pytest.raises(ZeroDivisionError):
        cgt.within(10, lambda: 1 // 0, "?")
    assert cgt.min([], default=None) is None
