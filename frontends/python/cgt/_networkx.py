"""Graphs from networkx, and back. Nothing imports networkx unless the user asks for one of its graphs."""

import numbers
from typing import Any

from ._errors import DomainError
from ._values import LIBRARY, Name

# The greatest number that may stand for a vertex in a list of edges.
MOST_VERTEX = 2**24


def graph(source: Any) -> object:
    """The same graph, with the attribute `label` of its nodes and edges."""
    names = {node: name(node) for node in source}
    edges = [(names[a], names[b], label) for a, b, label in source.edges(data="label")]
    labels = [label for _, label in source.nodes(data="label")]
    if all(node in names for node in range(len(names))) and is_numbered(names.values()):
        vertices: object = len(names)
        labels = [source.nodes[node].get("label") for node in range(len(names))]
    else:
        vertices = list(names.values())
    return LIBRARY["graph"](edges, vertices, labels, source.is_directed())


def name(node: object) -> object:
    """The node if a vertex may have it for a name, and otherwise its text."""

    def is_simple(part: object, least: int, most: int) -> bool:
        if isinstance(part, numbers.Integral) and not isinstance(part, bool):
            return least <= int(part) <= most
        return isinstance(part, str) or isinstance(part, Name) and part in ("Left", "Right")

    if isinstance(node, tuple) and node and all(is_simple(it, -(2**63), 2**63 - 1) for it in node):
        return node
    return node if is_simple(node, 0, MOST_VERTEX) else str(node)


def is_numbered(vertices: Any) -> bool:
    return all(isinstance(vertex, numbers.Integral) for vertex in vertices)


def edges(view: Any) -> list[object]:
    """The list of an edge view, unless that would stand for a graph with more vertices."""
    # Calling the view of a multigraph leaves out its keys, which are no labels.
    listed = list(view() if callable(view) else view)
    ends = {end for edge in listed for end in edge[:2]}
    if 0 in ends and is_numbered(ends) and max(ends) >= len(ends):
        missed = min(set(range(len(ends))) - ends)
        raise DomainError(
            f"no edge touches vertex {missed}, so it is not clear whether the graph has one: "
            "give the graph itself, or `list` of its edges to count every number up to the greatest"
        )
    return listed


def to_networkx(graph: object) -> Any:
    """A graph as networkx's `Graph` or `DiGraph`, or as a multigraph if an edge is repeated.

    The label of a vertex or an edge becomes its attribute `label`.
    """
    import networkx

    def labelled(label: object = None) -> dict[str, object]:
        return {} if label is None or label == () else {"label": label}

    vertices, edges = LIBRARY["vertices"](graph), LIBRARY["edges"](graph)
    is_directed = LIBRARY["graph"](graph, directed=True) == graph
    if len({edge[:2] for edge in edges}) < len(edges):
        result = networkx.MultiDiGraph() if is_directed else networkx.MultiGraph()
    else:
        result = networkx.DiGraph() if is_directed else networkx.Graph()
    labels: Any = graph
    result.add_nodes_from((vertex, labelled(labels[vertex])) for vertex in vertices)
    result.add_edges_from((a, b, labelled(*label)) for a, b, *label in edges)
    return result
