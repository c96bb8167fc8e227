"""The benchmarks' plots."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator
from results import SWEPT_DEGREES, Run, sweep

matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ringfence"})


def plot_products(run: Run, path: Path) -> None:
    rows = {name: row for name, row in run.tables["product"].items() if "bits" not in name}
    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    for contender in (
        "schoolbook",
        "ZZ_pX",
        "zz_pX",
        "NTL best",
        "tfhe-ntt",
        "checked",
        "ringfence",
    ):
        points = [(int(n.split(",")[0]), r[contender]) for n, r in rows.items() if contender in r]
        label = {"checked": "ringfence, checked"}.get(contender, contender)
        if points:
            axes.loglog(*zip(*points, strict=True), marker="o", markersize=4, label=label)
    axes.set_xticks([int(n.split(",")[0]) for n in rows], [n.replace(", ", "\n") for n in rows])
    axes.set_xticks([], minor=True)
    axes.set(xlabel="N and q", ylabel="nanoseconds a product", title=run.title)
    axes.grid(alpha=0.3)
    figure.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    figure.savefig(path, metadata={"Date": None}, bbox_inches="tight")


def plot_widths(runs: Sequence[Run], path: Path) -> None:
    figure = Figure(figsize=(8, 8), layout="constrained")
    panels = figure.subplots(len(SWEPT_DEGREES), sharex=True)
    for axes, degree in zip(panels, SWEPT_DEGREES, strict=True):
        for run, style in zip(runs, cycle(("o-", "x--")), strict=False):
            for ours, label, colour in ("ringfence", "plain", "C0"), ("checked", "checked", "C1"):
                ratios = sweep(run.tables["widths"], degree, ours)
                line = {"color": colour, "markersize": 3.5, "label": f"{label}, {run.compiler}"}
                axes.plot(list(ratios), list(ratios.values()), style, linewidth=1.2, **line)
        axes.axhline(1, color="black", linewidth=0.8)
        axes.set_yscale("log", base=2)
        axes.yaxis.set_major_locator(LogLocator(base=2, subs=(1, 1.5)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set(title=f"N = {degree}", ylabel="times faster")
        axes.grid(alpha=0.3)
    panels[-1].legend(ncols=2 * len(runs), loc="upper center", bbox_to_anchor=(0.5, -0.22))
    panels[-1].set(xlabel="bits of q", xticks=range(14, 63, 4))
    figure.suptitle(f"Products against tfhe-ntt {runs[0].peers['tfhe-ntt']}: {runs[0].machine}")
    figure.savefig(path, metadata={"Date": None}, bbox_inches="tight")
