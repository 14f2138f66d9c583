import copy
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cgt
import pytest
from dask.distributed import Client

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[2] / "examples"))

import dask_sweep

OWN = """let steps = [1, 3, 4]
let rec fewer(n, i) = if i == 3 then [] else [n - k for k in [steps[i]] if k <= n] ++ fewer(n, i + 1)
let own = ruleset("own", moves = n => fewer(n, 0))
"""
SAMPLES = [
    "{* | *}",
    "{2 | -1} + 1000*^ + *(10^20)",
    "1/(omega + 1)",
    "dud",
    "domineering(2, 3) - kayles(5)",
    "own(12) + wythoff(2, 3)",
    'grid_ruleset("g", ["xo -> .x"], ["ox -> .o"])("xoxo")',
    "[Left, NHat, grid(2, 2), cycle_graph(4), temperature, thermograph({2 | -1})]",
    "table(1..2, 1..2, nim_sum)",
    "(i * steps[1] for i in 1..4 if i > steps[0])",
]


PROVED = [
    'period("0.77")',
    'dadaist_outcome([2] ++ cycle([-1, 1]), "annihilating")',
    "natural_lim(sign_form(i) for i in 0..)",
    "string_lim(1/2^i for i in 0..)",
    "monotone_lim(i for i in 0..)",
    "-monotone_lim(cycle([*, ^]))",
    "conjunctive(repeat(*2))",
    "sum(1/2^i for i in 1..)",
    "lim(1/2^i for i in 1..)",
    "sum(kayles(i) for i in 1..)",
]


def explanation(value):
    return repr(value), cgt.latex(cgt.explain(value))


def subtract(n):
    return [n - k for k in (1, 3, 4) if k <= n]


def samples():
    cgt.eval(OWN)
    return [cgt.eval(code) for code in SAMPLES]


def describe(value):
    return cgt.form(value) if isinstance(value, cgt.Game) else repr(value)


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


def test_values_reach_another_process_and_come_back(pool):
    values = samples()
    assert list(pool.map(describe, values)) == [describe(value) for value in values]
    assert pool.submit(list, values).result() == values


def test_a_position_comes_back_to_its_own_ruleset(pool):
    take = cgt.ruleset("take", moves=subtract)
    assert pool.submit(cgt.grundy, take(100)).result() == 0
    assert cgt.eval("a === b", a=pool.submit(take, 5).result(), b=take(5))


def test_a_series_keeps_its_terms(pool):
    series = cgt.eval("sum(1/2^i for i in 1..)")
    assert pool.submit(cgt.truncate, series, 3, 9).result() == cgt.truncate(series, 3, 9)
    with pytest.raises(cgt.DomainError, match="canonical"):
        pickle.dumps(cgt.eval("{0, 1, 2, ... |}"))


def test_a_pickle_of_version_1_opens():
    stored = pickle.loads((HERE / "version_1.pickle").read_bytes())
    assert [describe(value) for value in stored] == [describe(value) for value in samples()]
    assert stored[5] == samples()[5]


def test_a_pickle_of_version_2_opens():
    stored = pickle.loads((HERE / "version_2.pickle").read_bytes())
    assert list(map(repr, stored)) == [repr(cgt.eval(code)) for code in PROVED]
    assert "Guy and Smith" in explanation(stored[0])[1]
    assert all("Lipparini" in explanation(value)[1] for value in stored[1:7])


def test_a_function_of_version_1_that_names_an_earlier_one_keeps_its_meaning():
    code = '{"code":{"text":"(let mean(g) = 2 * mean(g))","names":[]}}'
    assert cgt._values.load(f'{{"cgt_pickle":1,"value":[[{code},[]]]}}', [])(3) == 6


@pytest.mark.parametrize("code", PROVED)
def test_a_value_keeps_its_proof(code):
    value, expected = cgt.eval(f"let it = {code}; (it, latex(explain(it)))")
    nested = cgt.map([1], lambda _: {"key": [value]})[0]["key"][0]
    for same in value, nested, copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
        assert explanation(same) == (repr(value), expected) and type(same) is type(value)


def test_an_explanation_is_a_string_that_keeps_its_mathematics():
    why = cgt.explain(cgt.over, cgt.up)
    for same in why, copy.deepcopy(why), pickle.loads(pickle.dumps(why)):
        assert same.endswith("\nso G > H") and repr(same) == str(same) == why
        assert "\\mathbf{over}" in cgt.latex(same) and "\\mathbf{over}" in same._repr_html_()


def test_a_pickle_of_a_later_version_is_refused():
    later = pickle.dumps(cgt.up).replace(b'"cgt_pickle":2', b'"cgt_pickle":3')
    with pytest.raises(cgt.FileError, match="later version"):
        pickle.loads(later)


def test_a_sweep_on_two_dask_workers_gives_the_sequential_result():
    boards = list(cgt.all_grids(3, 4))
    take = cgt.ruleset("take", moves=lambda n: [n - k for k in (1, 3, 4) if k <= n])
    with Client(
        n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
    ) as client:
        assert len(client.nthreads()) == 2
        assert dask_sweep.sweep(client, boards, batch=20) == dask_sweep.heat(boards)
        values = client.gather(client.map(cgt.grundy, [take(n) for n in range(7)]))
    assert values == [0, 1, 0, 1, 2, 3, 2]
