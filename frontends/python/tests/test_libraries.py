"""The objects of networkx, numpy and pandas."""

import random
from fractions import Fraction

import cgt
import networkx as nx
import numpy as np
import pytest


def test_a_graph_is_not_the_list_of_its_nodes():
    square = nx.grid_2d_graph(2, 2)
    assert cgt.snort(square) == cgt.snort(square.edges) == cgt.snort(square.edges()) == 0
    assert cgt.is_isomorphic(nx.grid_2d_graph(2, 3), cgt.grid_graph(2, 3))
    assert cgt.len(square.nodes) == 4


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", [int, str, lambda n: n + 1, lambda n: 7 * n, lambda n: (n, -n)])
def test_a_graph_comes_back_as_it_went(kind, name):
    chance = random.Random(1)
    for _ in range(20):
        given, nodes = kind(), [name(n) for n in chance.sample(range(6), 6)]
        for node in nodes:
            given.add_node(node, **chance.choice([{}, {"label": cgt.Left}]))
        ends = [chance.sample(nodes, 2) for _ in range(4)]
        for a, b in [*ends, ends[0]]:
            given.add_edge(a, b, **chance.choice([{}, {"label": "blue"}]))
        back = cgt.to_networkx(cgt.graph(given))
        assert type(back) is kind and dict(back.nodes) == dict(given.nodes)
        assert labelled_edges(back) == labelled_edges(given)


def labelled_edges(graph):
    order = tuple if graph.is_directed() else sorted
    return sorted((order([a, b]), label) for a, b, label in graph.edges(data="label", default=""))


@pytest.mark.parametrize("name", [lambda n: n - 2, lambda n: frozenset([n]), lambda n: 4.5 * n])
def test_a_node_may_be_anything_and_keeps_its_place(name):
    given = nx.relabel_nodes(nx.path_graph(4), name)
    assert cgt.snort(given, "lx..") == cgt.snort(cgt.path_graph(4), "lx..")


def test_an_edge_view_gains_no_vertex():
    assert cgt.snort(nx.MultiGraph([(0, 1), (0, 1)]).edges) == cgt.snort(cgt.path_graph(2))
    with pytest.raises(cgt.DomainError, match="vertex 1"):
        cgt.snort(nx.Graph([(0, 2)]).edges)
    with pytest.raises(cgt.DomainError, match="vertex 1"):
        cgt.snort(nx.to_pandas_edgelist(nx.Graph([(0, 2)])))


def test_arrays_and_their_items():
    assert cgt.sum(np.array([2**62, 2**62])) == 2**63
    assert cgt.list(np.array([[True], [False]])) == [[True], [False]]
    assert cgt.eval("if x then y else 0", x=np.True_, y=np.uint8(200)) == 200
    assert cgt.list(np.array([Fraction(1, 2), cgt.star])) == [Fraction(1, 2), cgt.star]
    assert cgt.filter(range(5), lambda n: np.int64(n) > 2) == [3, 4]
    assert cgt.graph(nx.to_numpy_array(nx.path_graph(3))) == cgt.path_graph(3)
    assert cgt.domineering(np.array(["..", ".#"])) == cgt.star
    for inexact in np.array([0.1]), np.float32(1), np.ones((2, 3)):
        with pytest.raises(cgt.WrongType, match="Fraction"):
            cgt.str(inexact)
