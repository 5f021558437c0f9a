"""Speed beside the fastest peers: `python -m benchmarks.speed`.

All run in one process on the same cores, taking turns. Compile time is measured apart, in a fresh
process with an empty cache.
"""

import argparse
import os
import statistics
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import recsys_helpers as rh
from benchmarks import data, peers
from benchmarks.large_files import in_fresh_process
from benchmarks.races import OURS, RACES, Split
from benchmarks.timing import Timing, compare, markdown_table, once, seconds_for
from recsys_helpers.compiled.threads import CORES

# Below this many ratings runs are short and scores vary more, so there are more runs.
SMALL, MORE_RUNS = 200_000, 3
TINY = 2000


def load(source: str) -> tuple[rh.Ratings, rh.Ratings]:
    if source == "book":
        return data.movielens()
    if Path(source).is_dir():
        return data.from_folder(Path(source))
    return data.generated(round(1e6 * float(source.removesuffix("M"))))


def data_source(text: str) -> str:
    generated = text.endswith("M") and text[:-1].replace(".", "", 1).isdecimal()
    if not (text == "book" or Path(text).is_dir() or generated):
        raise argparse.ArgumentTypeError(f"{text} is not book, a folder or a size such as 1M")
    return text


def run(row: str, split: Split, runs: int) -> dict[str, Timing]:
    field = RACES[row].field
    for contender in field(Split(*data.generated(TINY), split.rivals)).values():
        contender(0)  # so that loading a library does not count as the memory of a run
    if runs == 0:
        return {name: once(each, lambda mark: mark()) for name, each in field(split).items()}
    return compare(field(split), lambda mark: mark(), range(runs))


def judge(row: str, timings: Mapping[str, Timing]) -> str:
    race, ours = RACES[row], timings[OURS]
    rivals = [name for name in timings if name != OURS]
    if not rivals:
        return f"- {race.field.__doc__}: no peer is installed"
    name = min(rivals, key=lambda name: timings[name].seconds)
    rival = timings[name]
    ratio = rival.seconds / ours.seconds
    gap = statistics.mean(ours.scores) - statistics.mean(rival.scores)
    return f"- {race.field.__doc__}: {ratio:.1f}× as fast as {name}; {race.measure} {gap:+.4f}"


def report(results: Mapping[str, Mapping[str, Timing]]) -> str:
    rows = [
        [
            str(RACES[row].field.__doc__) if name == OURS else "",
            name,
            f"{timing.seconds:.3f}",
            f"{RACES[row].measure} {statistics.mean(timing.scores):.4f}",
            f"{timing.megabytes:.0f}",
        ]
        for row, timings in results.items()
        for name, timing in timings.items()
    ]
    table = markdown_table(["Work", "Library", "Seconds", "Accuracy", "Added peak (MB)"], rows)
    return "\n".join([table, "", *(judge(row, timings) for row, timings in results.items())])


def first_run_costs(rows: Sequence[str]) -> list[list[str]]:
    """How much longer each row takes the first time. A shared loop counts for its first user."""
    split = Split(*data.generated(TINY), frozenset())

    def enter(row: str) -> None:
        RACES[row].field(split)[OURS](0)

    costs = [seconds_for(partial(enter, row)) - seconds_for(partial(enter, row)) for row in rows]
    return [[row, f"{max(cost, 0):.1f}"] for row, cost in zip(rows, costs, strict=True)]


def compile_report(rows: Sequence[str]) -> str:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["NUMBA_CACHE_DIR"] = empty
        costs = in_fresh_process(first_run_costs, rows)
    return markdown_table(["Work, in this order", "Compiling, once after installing (s)"], costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        nargs="+",
        type=data_source,
        default=["book", "1M"],
        help="book, a folder, or millions of generated ratings such as 1M or 10M",
    )
    parser.add_argument("--rows", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument(
        "--runs", type=int, default=3, help=f"timed runs; {MORE_RUNS}× as many on small data"
    )
    parser.add_argument("--no-compile", action="store_true", help="skip the compile times")
    parser.add_argument("--once", action="store_true", help="one run each, memory included")
    parser.add_argument("--peers", nargs="+", choices=peers.PACKAGES, default=peers.PACKAGES)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("give at least one run")
    peers.quiet()
    rivals = frozenset(filter(peers.installed, options.peers))
    threads = os.environ.setdefault("LK_NUM_THREADS", str(CORES))

    print(f"{CORES} cores, {threads} for LensKit; medians and mean accuracy; {peers.versions()}.")
    for source in options.data:
        train, test = load(source)
        runs = 0 if options.once else options.runs * (MORE_RUNS if len(train) < SMALL else 1)
        sizes = f"{len(train):,} training and {len(test):,} test ratings, {runs or 1} runs"
        results = {row: run(row, Split(train, test, rivals), runs) for row in options.rows}
        print(f"\n## {Path(source).name}: {sizes}\n\n{report(results)}", flush=True)
    if not options.no_compile:
        print(f"\n{compile_report(options.rows)}")


if __name__ == "__main__":
    main()
