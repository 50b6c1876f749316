import pytest
from yard import PLACES, SETTINGS, Yard


@pytest.fixture(params=SETTINGS, ids=lambda setting: f"{setting[0]}-{setting[1]}")
def yard(request):
    """In every frame, and at every rate."""
    return Yard(*request.param)


@pytest.fixture(params=PLACES)
def place(request):
    """In every frame, where the rate plays no part."""
    return Yard(request.param)
