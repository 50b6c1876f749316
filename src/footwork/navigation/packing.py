"""A graph as plain lists, for a page, which is too slow to bake one. It is no stored format."""

from typing import Any

from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec
from footwork.navigation.graph import Graph, Link, Node
from footwork.navigation.manoeuvre import Manoeuvre


def pack(graph: Graph) -> list[list[Any]]:
    """A walk is given by how far on in the list it leads, which makes for small numbers."""
    nodes = [node for block in graph.blocks.values() for node in block]
    index = {node: number for number, node in enumerate(nodes)}
    rows: list[Any] = []
    for node in nodes:
        flags = [int(each) for each in [node.floating, node.open, node.wide, node.brink]]
        walks = [index[other] - index[node] for other in node.walks if other.present]
        rows.append([_rounded(node.position), _rounded(node.up), node.part, node.buttons, flags, walks])
    return [rows, [_row_of(link, index) for link in graph.links if link.end.present]]


def _row_of(link: Link, index: dict[Node, int]) -> list[Any]:
    how = link.manoeuvre
    plan: list[Any] = [how.jump, how.reach, how.hold, how.second, how.late, how.lift]
    return [index[link.start], index[link.end], plan, link.way, link.platform, link.timed, round(link.seconds, 2)]


def unpack(packed: list[list[Any]], graph: Graph) -> None:
    nodes = [graph.add(_vector(row[0]), _vector(row[1]), row[2], row[3], bool(row[4][0])) for row in packed[0]]
    for number, row in enumerate(packed[0]):
        node = nodes[number]
        node.open, node.brink, node.walks = bool(row[4][1]), bool(row[4][3]), [nodes[number + each] for each in row[5]]
        if row[4][2]:
            graph.widen(node)
    for start, end, plan, way, platform, timed, seconds in packed[1]:
        path = Box(nodes[start].position, nodes[start].position)
        link = Link(nodes[start], nodes[end], Manoeuvre(*plan), _vector(way), platform, path)
        link.timed, link.seconds = timed, seconds
        graph.link(link)
    graph.regroup()


def _rounded(point: Vec) -> list[float]:
    return [round(point[0], 3), round(point[1], 3), round(point[2], 3)]


def _vector(numbers: list[float]) -> Vec:
    return (numbers[0], numbers[1], numbers[2])
