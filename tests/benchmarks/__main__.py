"""Prints the benchmarks as a table: python -m tests.benchmarks [NAME ...]

Each bench_NAME.py in this folder has a `measure()` that yields rows.
"""

import sys
from importlib import import_module
from pathlib import Path

known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))
chosen = sys.argv[1:] or known
if not set(chosen) <= set(known):
    sys.exit(f"Choose from: {', '.join(known)}")

print("| What | Measured | Target |\n|---|---|---|")
for name in chosen:
    for row in import_module(f"tests.benchmarks.bench_{name}").measure():
        print(
            f"| {row.what} | {row.figure} | {row.target}{'' if row.met else ', missed'} |",
            flush=True,
        )
