"""Fuzz the decoders of packets, levels, recordings and saves with atheris (Linux only). It stops at the first fault."""

import argparse
import os
import random
import sys
import tempfile
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import Process
from pathlib import Path

from fuzz_mutations import mutated

NAMES = ("from-client", "from-server", "state", "level", "recording", "saved-game")
FAULT = Path("fuzz-fault.bin")
# Caps on one input, and on the whole process.
MAX_BYTES, MAX_SECONDS, MAX_MEGABYTES = 1 << 16, 20, 512


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(NAMES)}; by default, all")
    parser.add_argument("--seconds", type=int, default=240)
    parser.add_argument("--runs", type=int, default=-1, help="stop after this many inputs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run only the input that a fault left here")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(NAMES):
        parser.error(f"there is no target {unknown.pop()!r}; expected one of {', '.join(NAMES)}")
    if options.seconds < 1 or options.seed < 1:  # to libFuzzer, zero means for ever, and at random
        parser.error("--seconds and --seed must be at least 1")
    if options.replay and not options.replay.is_file():
        parser.error(f"there is no file {options.replay}")
    return options


def fuzz(options: argparse.Namespace, corpus: Path) -> None:
    import atheris

    os.environ["FOOTWORK_INTERPRETED"] = "1"  # compiled code reports no coverage
    # Loading the physics first leaves it unwatched: its coverage would reward new places to stand.
    import_module("footwork")
    with atheris.instrument_imports(include=["footwork"]):
        # Otherwise footwork's own finder of sources comes first, and nothing is instrumented.
        sys.meta_path.sort(key=lambda finder: "atheris" not in type(finder).__module__)
        from fuzz_seeds import seeds
        from fuzz_targets import TARGETS

    # An input's first byte says which target it is for, so that one process serves them all.
    def run(data: bytes) -> None:
        try:
            if data:
                TARGETS[NAMES[data[0] % len(NAMES)]](data[1:])
        except Exception:
            FAULT.write_bytes(data)
            print(f"To see this fault again, pass --replay {FAULT}", flush=True)
            raise

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng, rest = random.Random(seed), data[1:]
        return (data[:1] + (mutated(rest, rng) if rng.random() < 0.6 else atheris.Mutate(rest, most - 1)))[:most]

    for name in options.targets or NAMES:
        for number, seed in enumerate(seeds(name)):
            (corpus / f"{name}-{number}").write_bytes(bytes([NAMES.index(name)]) + seed)
    flags = {"max_len": MAX_BYTES, "timeout": MAX_SECONDS, "rss_limit_mb": MAX_MEGABYTES, "seed": options.seed}
    flags |= {"max_total_time": options.seconds, "print_final_stats": 1}
    flags |= {"mutate_depth": 2}  # changes pile up, and the first bad one hides the rest
    flags |= {"runs": 1 if options.replay else options.runs}
    words = [f"-{flag}={value}" for flag, value in flags.items()]
    atheris.Setup([sys.argv[0], *words, str(options.replay or corpus)], run, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> None:
    options = parse_options()
    if find_spec("atheris") is None:
        sys.exit("Fuzzing needs atheris, on Linux: pip install '.[fuzz]'")
    # libFuzzer ends its process without unwinding, so another has to remove the corpus.
    with tempfile.TemporaryDirectory() as corpus:
        fuzzer = Process(target=fuzz, args=(options, Path(corpus)), daemon=True)
        fuzzer.start()
        fuzzer.join()
    sys.exit(fuzzer.exitcode)


if __name__ == "__main__":
    main()
