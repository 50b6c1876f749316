"""A mesh is an array with a row for each corner of its triangles. A row's three equal parts are a shader's inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from footwork.game.models.place import Place

Floats = NDArray[np.floating[Any]]

# A rectangle's two triangles, as (along, across).
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], np.float32)


def matrix_of(place: Place) -> Floats:
    """4 by 4, to multiply column vectors."""
    x, y, z, origin = place
    return np.array([(*x, 0.0), (*y, 0.0), (*z, 0.0), (*origin, 1.0)]).T
