"""Follows the properties that refer to other objects, by id or by the name of a line."""

from collections import Counter
from dataclasses import replace

import numpy as np

from footwork.formats.maps.plan import MapObject, Plan, Reference
from footwork.formats.maps.shapes import bounds_of
from footwork.formats.marks.values import Link, word_of
from footwork.formats.objects import UniqueNames
from footwork.formats.roles.words import phrases_in
from footwork.world.layout.objects import MAX_DEPTH

ROUTE_WORDS = {"path", "route", "line", "track", "rail", "waypoint", "patrol", "movement"}


def is_route_key(key: str) -> bool:
    return bool(phrases_in(key) & ROUTE_WORDS)


def resolve_links(plan: Plan) -> None:
    """Each `Reference` becomes a `Link`, and its object gets a name that no other has."""
    owners = {each.label: each for each in plan.objects}
    by_id = {each.id: each for each in plan.objects if each.id}
    counts = Counter(each.title for each in plan.objects)
    lines = {each.name: each for each in plan.objects if each.shape.kind in ("line", "polygon") and each.name}
    names = UniqueNames(counts)

    def resolved(key: str, value: object, owner: MapObject | None, depth: int) -> object:
        if isinstance(value, list) and depth < MAX_DEPTH:
            return [resolved(key, each, owner, depth + 1) for each in value]
        if isinstance(value, dict) and depth < MAX_DEPTH:
            return {member: resolved(member, each, owner, depth + 1) for member, each in value.items()}
        wants_route = word_of(key) == "fwmove" or is_route_key(key)
        target = by_id.get(value.id) if isinstance(value, Reference) else None
        if isinstance(value, str) and owner is not None and wants_route and counts[value] == 1:
            target = lines.get(value)
        if target is None or target is owner:
            return "" if isinstance(value, Reference) else value
        if counts[target.title] > 1:
            target.name = names.numbered(target.title)
        target.name = target.title
        link = _link(target, owner)
        if wants_route and target.shape.kind in ("line", "polygon"):
            plan.routes.add(target.label)
            plan.budget.spend("corners", len(target.shape.points))
            stops = target.shape.points[1:] - target.shape.points[0]
            return replace(link, offsets=stops.tolist())
        return link

    for label in plan.labels:
        if label.properties:
            owner = owners.get(label)
            label.properties = {key: resolved(key, value, owner, 1) for key, value in label.properties.items()}


def _link(target: MapObject, owner: MapObject | None) -> Link:
    low, high = bounds_of([target.shape])
    start = np.add(*bounds_of([(owner or target).shape])) / 2.0
    return Link(target.name, [float(low[0] + high[0]) / 2.0, float(high[1])], [((low + high) / 2.0 - start).tolist()])
