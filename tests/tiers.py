"""Which tests `--quick` runs."""

from pathlib import Path

# Tests that take about a second or more. They go by name alone, so moving one needs no change here.
SLOW = set(Path(__file__).with_name("slow.txt").read_text().split())


def quick_tier(items):
    """The first and the last case of each test that isn't slow."""
    cases = {}
    for item in items:
        if item.originalname not in SLOW:
            cases.setdefault((item.path, item.originalname), []).append(item)
    kept = {item for each in cases.values() for item in (each[0], each[-1])}
    return [item for item in items if item in kept]
