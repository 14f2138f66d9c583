"""Graphs from networkx, and back. Nothing imports networkx unless the user asks for one of its graphs."""

import numbers
from typing import Any

from ._errors import DomainError
from ._values import LIBRARY, Name

# The greatest number that may stand for a vertex in a list of edges.
MOST_VERTEX = 2**24


def graph(source: Any) -> object:
    """The same graph, with the attribute `label` of its nodes and edges."""
    nodes = list(source)
    if all(isinstance(node, numbers.Real) for node in nodes):
        nodes.sort()
    # Vertices go in the order of their names, which a text alone would not keep.
    are_names = all(map(is_name, nodes))
    names = {node: node if are_names else (place, str(node)) for place, node in enumerate(nodes)}
    edges = [(names[a], names[b], label) for a, b, label in source.edges(data="label")]
    labels = [source.nodes[node].get("label") for node in nodes]
    vertices = list(names.values())
    order = len(nodes) if vertices == list(range(len(nodes))) else vertices
    return LIBRARY["graph"](edges, order, labels, source.is_directed())


def is_name(node: object) -> bool:
    def is_simple(part: object, least: int, most: int) -> bool:
        if isinstance(part, numbers.Integral) and not isinstance(part, bool):
            return least <= int(part) <= most
        return isinstance(part, str) or isinstance(part, Name) and part in ("Left", "Right")

    if isinstance(node, tuple) and node:
        return all(is_simple(part, -(2**63), 2**63 - 1) for part in node)
    return is_simple(node, 0, MOST_VERTEX)


def edges(view: Any) -> list[object]:
    """The list of an edge view, unless that would stand for a graph with more vertices."""
    # Calling the view of a multigraph leaves out its keys, which are no labels.
    listed = list(view() if callable(view) else view)
    ends = {end for edge in listed for end in edge[:2]}
    is_numbered = all(isinstance(end, numbers.Integral) for end in ends)
    if is_numbered and 0 in ends and max(ends) >= len(ends):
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
