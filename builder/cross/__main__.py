"""python -m builder.cross windows|arm|wasm [...], which run.py calls."""

import sys

from builder.cross import arm, wasm, windows

{"windows": windows.main, "arm": arm.main, "wasm": wasm.main}[sys.argv[1]](sys.argv[2:])
