"""Prints the seconds that the sensors of arrays.py take by a call for each ray. It runs on any release."""

import json
import math
import sys
from pathlib import Path
from time import process_time

import numpy as np
from controllers import MIDDLE, Footwork, Order


def main(work: dict) -> None:
    crowd, seconds = Footwork(np.array(work["vertices"]), np.array(work["faces"]), work["starts"]), 0.0
    known: dict[Order, tuple[Order, list[tuple[float, float, float]]]] = {}
    for order in {Order(*each) for row in work["rows"] for each in row}:
        turns = [each - math.radians(order.yaw) for each in work["ring"]]
        known[order] = order, [(math.cos(each), 0.0, math.sin(each)) for each in turns]
    raycast, reach = crowd.sim.raycast, work["reach"]
    for row in work["rows"]:
        orders, rings = zip(*[known[Order(*each)] for each in row], strict=True)
        began = process_time()
        feet = crowd.step(list(orders))
        for (x, y, z), ring in zip(feet, rings, strict=True):
            center = (x, y + MIDDLE, z)
            [math.inf if hit is None else hit.distance for hit in [raycast(center, way, reach) for way in ring]]
        seconds += process_time() - began
        for index, place in enumerate(feet):
            if place[1] < work["bottom"]:
                crowd.put(index, work["starts"][index])
    print(seconds)


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_text()))
