"""The waits that a reader notices: `python -m benchmarks.startup`.

Compiled loops are taken from the cache; `benchmarks.speed` reports what compiling costs.
"""

import argparse
import statistics
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import recsys_helpers as rh
from benchmarks import data
from benchmarks.demos import builders, built_on_toy_data
from benchmarks.timing import markdown_table, seconds_for, verdict
from recsys_helpers.models.model import Model

LONGEST_IMPORT, LONGEST_MOVE = 1, 1 / 3
NEWCOMER = {"Toy Story": 5, "The Matrix": 2, "Pulp Fiction": 4}
FRESH_START = """
import time
times = [time.perf_counter()]
import recsys_helpers as rh
times.append(time.perf_counter())
for _ in range(2):
    rh.movielens()
    times.append(time.perf_counter())
print(*(after - before for before, after in zip(times, times[1:])))
"""


def start_report(runs: int) -> str:
    command = [sys.executable, "-c", FRESH_START]
    times = [map(float, subprocess.check_output(command).split()) for _ in range(runs)]
    medians = [statistics.median(step) for step in zip(*times, strict=True)]
    steps = ["`import recsys_helpers`", "First `movielens()`", "Later `movielens()`"]
    rows = [[step, f"{1000 * time:.1f}"] for step, time in zip(steps, medians, strict=True)]
    target = verdict(f"Import in under {LONGEST_IMPORT} s", medians[0] < LONGEST_IMPORT)
    return "\n".join([markdown_table(["In a fresh process", "ms"], rows), "", target])


def answers_report(runs: int) -> str:
    ratings, rows = rh.movielens(), []
    for kind in (getattr(rh, name) for name in rh.__all__):
        if isinstance(kind, type) and issubclass(kind, Model) and kind is not Model:
            model = kind().fit(ratings)
            fitting = seconds_for(partial(model.fit, ratings))
            people = [ratings.users[len(ratings.users) // 2], NEWCOMER]
            calls = [partial(model.recommend, person) for person in people]
            calls += [partial(model.explain, person, "The Godfather") for person in people]
            # Taking turns, so that no answer is left over from the call before.
            rounds = [[seconds_for(call) for call in calls] for _ in range(runs + 1)]
            times = [list(each) for each in zip(*rounds[1:], strict=True)]
            times.insert(0, [fitting])
            rows.append([kind.__name__, *(f"{1000 * statistics.median(t):.1f}" for t in times)])
    header = ["Model (ms)", "`fit`", "`recommend`", "for a newcomer", "`explain`", "for a newcomer"]
    return markdown_table(header, rows)


def million_report() -> str:
    (train, test), rows = data.generated(1_000_000), []
    for model in [rh.SGDFactors(), rh.ImplicitALS(), rh.Blend(), rh.Recommender()]:
        calls = [
            partial(model.fit, train),
            partial(rh.evaluate, model, test),
            partial(model.recommend, dict.fromkeys(train.most_rated(5), 5)),
        ]
        rows.append([type(model).__name__, *(f"{seconds_for(call):.2f}" for call in calls)])
    return markdown_table(["A million ratings (s)", "`fit`", "`evaluate`", "`recommend`"], rows)


def other_values(control: Any) -> list[Any]:
    """A control's two ends and its middle, without its first value: no cache has seen these."""
    count = len(control.values)  # a search box has none
    places = sorted({0, count // 2, count - 1}) if count else []
    return [control.values[at] for at in places if control.values[at] != control.value]


def demos_report(only: Sequence[str]) -> str:
    real = {name: build for name, build in builders(only).items() if not built_on_toy_data(build)}
    rows, slow, demos = [], [], []
    for name, build in real.items():
        opening = seconds_for(lambda build=build: demos.append(build()))
        demo, moves = demos.pop(), []
        for setting, start in demo.values.items():
            for value in other_values(demo.controls[setting]):
                moves.append(seconds_for(partial(demo.set, **{setting: value})))
            demo.set(**{setting: start})
        moves += [seconds_for(partial(demo.press, preset)) for preset in demo.presets]
        times = [opening, statistics.median(moves), max(moves)]
        rows.append([name, *(f"{1000 * time:.0f}" for time in times)])
        if max(moves) > LONGEST_MOVE:
            slow.append(name)
    header = ["Demo on real data", "Opening (ms)", "Median move", "Slowest move"]
    claim = f"Moves that take over {LONGEST_MOVE:.2f} s: {', '.join(slow) or 'none'}"
    return "\n".join([markdown_table(header, rows), "", verdict(claim, not slow)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["start", "answers", "million", "demos"])
    parser.add_argument("--demos", nargs="+", default=[], help="starts of names, such as ch10")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("give at least one run")
    reports = {
        "start": partial(start_report, options.runs),
        "answers": partial(answers_report, options.runs),
        "million": million_report,
        "demos": partial(demos_report, options.demos),
    }
    for name, report in reports.items():
        if options.only in (None, name):
            print(report(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
