"""`make bench` prints every benchmark's figures; `make bench ARGS="drag"` prints those named."""

import importlib
import sys

for name in sys.argv[1:] or [
    "accuracy",
    "curves",
    "drag",
    "waiting",
    "first_visit",
    "reading",
    "sampling",
    "checking",
    "marking",
    "room",
    "classroom",
]:
    module = importlib.import_module(f"tests.benchmarks.{name}")
    print(f"\n## {module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
