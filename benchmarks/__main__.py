"""Prints each figure beside its target, and ends with status 1 if one is missed."""

import asyncio
import signal
import sys
from argparse import ArgumentParser
from collections.abc import AsyncIterator, Callable

from benchmarks import answers, digests, imports, memory, speech, speed, stalls
from benchmarks.crashes import trial
from benchmarks.figures import Figure

BENCHMARKS: dict[str, Callable[[float], AsyncIterator[Figure]]] = {
    "tap": speed.one_user,
    "crowd": speed.crowd,
    "large": speed.large_collection,
    "stalls": stalls.stalls,
    "answers": answers.accuracy,
    "typed": answers.cost,
    "speech": speech.speaking,
    "memory": memory.under_load,
    "languages": memory.in_every_language,
    "import": imports.imports,
    "digests": digests.through_failures,
    "broadcast": digests.paced,
    "crashes": trial.crashes,
}


async def run(names: list[str], scale: float) -> bool:
    all_met = True
    for name in names:
        print(name if scale == 1 else f"{name}, at {scale:g} of its size", flush=True)
        async for figure in BENCHMARKS[name](scale):
            print(f"  {figure}", flush=True)
            all_met &= figure.met
    return all_met


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--scale", type=float, default=1.0, help="0.1 runs a tenth of the size")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    if not 0 < options.scale <= 10:
        parser.error("--scale must be above 0 and at most 10")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no bot is left running
    sys.exit(0 if asyncio.run(run(options.names or list(BENCHMARKS), options.scale)) else 1)


if __name__ == "__main__":
    main()
