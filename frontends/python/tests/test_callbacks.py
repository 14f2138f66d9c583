"""Python's functions in a computation, and all else that can happen in the middle of one."""

import functools
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cgt
import pytest

ENDLESS = "count(1..10^15, n => n < 0)"


def test_a_ruleset_in_python_gives_the_values_of_the_built_in_game():
    def moves(cells, player):
        down, across = (1, 0) if player is cgt.Left else (0, 1)
        pairs = ({(r, c), (r + down, c + across)} for r, c in cells)
        return (cells - pair for pair in pairs if pair <= cells)

    own = cgt.ruleset("own", moves=moves)
    for height, width in [(2, 2), (2, 3), (3, 3), (3, 4)]:
        board = {(r, c) for r in range(height) for c in range(width)}
        assert own(board) == cgt.domineering(height, width)


def test_a_search_never_raises_inside_a_callback():
    def moves(n):
        try:
            return [n - k for k in (1, 2) if k <= n and cgt.mex(list(range(20))) == 20]
        except cgt.TimeLimit:
            return []

    take = cgt.ruleset("take", moves=moves)
    assert [str(cgt.outcome(take(n))) for n in (6000, 12_001)] == ["P", "N"]


@pytest.mark.parametrize(
    "moves",
    [
        lambda n, side: [n - 1] * (n > 0 and side == "Left"),
        lambda n, side=cgt.Left: [n - 1] * (n > 0 and side == "Left"),
        lambda n, side="Right", /: [n - 1] * (n > 0 and side == "Left"),
        lambda n, player=None, step=1: [n - step] * (n > 0 and player == "Left"),
    ],
)
def test_a_second_parameter_is_the_player(moves):
    assert cgt.ruleset("hers", moves=moves)(3) == 3


@pytest.mark.parametrize(
    "moves",
    [lambda n, most=2: [], lambda n, side=None: [], lambda *all: [], lambda n, *, player=0: []],
)
def test_a_parameter_that_may_or_may_not_be_the_player_is_refused(moves):
    with pytest.raises(cgt.WrongType, match="the player"):
        cgt.ruleset("unclear", moves=moves)


def test_a_wrapper_has_its_own_parameters_unless_it_passes_all_on():
    def hers(n, player):
        return [n - 1] * (n > 0 and player == "Left")

    impartial = functools.wraps(hers)(lambda n: hers(n, "Left"))
    passing = functools.wraps(hers)(lambda *all: hers(*all))
    found = [
        cgt.ruleset("r", moves=it)(3) for it in (impartial, passing, functools.cache(hers), range)
    ]
    assert found == [cgt.star, 3, 3, cgt.nim(3)]


def test_a_keyword_parameter_is_no_player():
    take = cgt.ruleset("take", moves=lambda n, *, most=2: range(max(n - most, 0), n))
    assert [cgt.grundy(take(n)) for n in (1, 2, 3, 50_000)] == [1, 2, 0, 2]


def test_a_callback_may_call_back():
    def heap(n):
        return cgt.impartial(cgt.map(range(n), heap))

    assert heap(5) == cgt.nim(5)
    assert cgt.sum(cgt.eval("*n", n=n) for n in range(4)) == 0


def test_an_exception_comes_out_as_itself_and_spoils_nothing():
    error, is_broken = KeyError("mine"), True

    def moves(n):
        if is_broken and n == 3:
            raise error
        return [n - 1] if n else []

    game = cgt.ruleset("game", moves=moves)
    with pytest.raises(KeyError) as caught:
        cgt.grundy(game(9))
    is_broken = False
    assert caught.value is error and cgt.grundy(game(9)) == 1


def test_nothing_is_concluded_from_the_first_values_of_a_function():
    with pytest.raises(cgt.Undecided):
        cgt.eval("sum(f(i) for i in 0..) == 0", f=lambda i: int(i == 10**6))


def test_threads_take_turns():
    def work(most):
        take = cgt.ruleset("take", moves=lambda n: [n - k for k in range(1, min(n, most) + 1)])
        return [cgt.grundy(take(n) + cgt.parse(f"*{most}")) ^ most for n in range(300)]

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(work, range(1, 17)))
    assert found == [[n % (most + 1) for n in range(300)] for most in range(1, 17)]


@pytest.mark.parametrize("code", [ENDLESS, f"parallel_map(1..2, _ => {ENDLESS})"])
def test_ctrl_c_stops_a_computation_and_loses_nothing(code):
    # A job in the background of a shell starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Only another thread can send the signal, so this also shows that they run meanwhile.
    with pytest.raises(KeyboardInterrupt):
        timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
        cgt.eval(f"let before = start(); {code}", start=lambda: timer.start() or 7)
    assert cgt.eval("before") == 7


def test_limits_hold_until_they_are_lifted():
    try:
        cgt.set_limits(seconds=0.05)
        with pytest.raises(cgt.TimeLimit):
            cgt.eval(ENDLESS)
        cgt.set_limits(memory_mib=200)
        with pytest.raises(cgt.MemoryLimit):
            cgt.eval("let rec f(n) = [[i] for i in 1..1000]; all(1..10^6, n => len(f(n)) > 0)")
    finally:
        cgt.set_limits()
    assert cgt.domineering(2, 2) == cgt.parse("+-1")


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], check=False, capture_output=True, text=True)


def test_the_memory_limit_leaves_out_the_programs_own_data():
    program = """import cgt
own = b"x" * (600 << 20)
cgt.set_limits(memory_mib=300)
print(cgt.eval("let rec f(n) = [[i] for i in 1..1000]; all(1..1000, n => len(f(n)) > 0)"))
cgt.eval("all(1..10^6, n => len(f(n)) > 0)")"""
    result = run("-c", program)
    assert result.stdout == "True\n" and "memory limit of 300 MiB" in result.stderr


def test_a_panic_is_an_exception_and_no_answer_follows_it():
    program = """import cgt
for attempt in lambda: cgt._native.operate("no operator", 1, 2), lambda: cgt.mean(1):
    try: attempt()
    except cgt.Error as error: print(error.kind)"""
    done = run("-c", program)
    assert (done.returncode, done.stdout) == (0, "internal\ninternal\n")


def test_the_command_is_in_the_package():
    assert run("-m", "cgt", "-e", "{0 | *}").stdout == "^\n"
    assert [run("-m", "cgt", *it).returncode for it in (["-e", "1/0"], ["--no"])] == [1, 2]
