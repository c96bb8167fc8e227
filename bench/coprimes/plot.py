"""Draws Figures 1 to 3 of the Freivalds paper, from the rows figure,series,x,y."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure

AXES = {
    "1": ("k", "share of sets that are pairwise coprime", "linear"),
    "2": ("d", "microseconds for a set", "log"),
    "3": ("dimension", "multiply-and-adds", "linear"),
}
STYLES = {"primes": "-", "paper": ":", "corrected": "x"}
COLOURS = {"128": "C0", "192": "C1", "256": "C2"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the file that coprimes wrote")
    parser.add_argument("plot", type=Path, help="where to draw it")
    options = parser.parse_args()
    lines: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    with options.table.open(encoding="utf-8") as file:
        for number, series, x, y in csv.reader(file):
            lines[number, series].append((float(x), float(y)))

    figure = Figure(figsize=(14, 4.5), layout="constrained")
    panels = dict(zip(AXES, figure.subplots(1, 3), strict=True))
    for (number, series), points in lines.items():
        kind, _, level = series.partition(" ")
        style = COLOURS[level] + STYLES[kind] if number == "3" else ".-"
        panels[number].plot(*zip(*points, strict=True), style, label=series)
    for number, (x, y, scale) in AXES.items():
        panels[number].set(title=f"Figure {number}", xlabel=x, ylabel=y, xscale=scale, yscale=scale)
        panels[number].grid(alpha=0.3)
        panels[number].legend(fontsize="small")
    figure.savefig(options.plot)
    print(f"\nThe figures are drawn in {options.plot}")


if __name__ == "__main__":
    main()
