"""Draws the thesis's Figure 5.1, seconds against log2(N), from the experiment's table."""

import argparse
import csv
import math
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure


def draw(rows: list[dict[str, str]], path: Path) -> None:
    """Of two rows with one N, the line joins the later, whose q has a complete transform."""
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ringfence"})
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, scale in zip(figure.subplots(1, 2), ("linear", "log"), strict=True):
        for method in list(rows[0])[2:]:
            points = [(math.log2(int(row["N"])), float(row[method])) for row in rows]
            joined = dict(points)
            (line,) = axes.plot(list(joined), list(joined.values()), label=method)
            axes.scatter(*zip(*points, strict=True), s=14, color=line.get_color())
        axes.set(xlabel="log2(N)", ylabel=f"seconds, {scale} scale", yscale=scale)
        axes.grid(alpha=0.3)
    figure.axes[0].legend()
    figure.suptitle("Module-LWE with m = 32: key generation, encryption and decryption")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the file from experiments --csv")
    parser.add_argument("plot", type=Path, help="where to draw it")
    options = parser.parse_args()
    with options.table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        parser.error("the table has no rows")
    draw(rows, options.plot)
    print(f"Seconds against log2(N) are drawn in {options.plot}")


if __name__ == "__main__":
    main()
