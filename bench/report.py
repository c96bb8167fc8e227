"""Turns the benchmarks' batches into tables of ratios, and plots."""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path

from plots import plot_products, plot_widths
from results import SWEPT_DEGREES, Row, Table, read_runs

Column = tuple[str, Callable[[str, Row], str]]


def time_of(title: str, contender: str) -> Column:
    return title, lambda _, row: f"{row[contender]:,.0f}"


def ratio(title: str, theirs: str, ours: str = "ringfence") -> Column:
    def cell(_: str, row: Row) -> str:
        value = row[theirs] / row[ours]
        return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"

    return title, cell


def overhead(title: str, plain: str) -> Column:
    return title, lambda _, row: f"{row['checked'] / row[plain] - 1:.0%}"


def share(title: str, ours: str) -> Column:
    return title, lambda _, row: f"{row[ours] / row['ML-KEM-768']:.3f}"


def per_butterfly(name: str, row: Row) -> str:
    n = int(name)
    return f"{row['ringfence'] / (n * math.log2(n)):.3f}"


LAYOUTS: dict[str, tuple[str, str, list[Column]]] = {
    "product": (
        "Products: our time, and how many times faster it is than each peer",
        "N, q",
        [
            time_of("ns", "ringfence"),
            overhead("check adds", "ringfence"),
            ratio("schoolbook", "schoolbook"),
            ratio("ZZ_pX", "ZZ_pX"),
            ratio("zz_pX", "zz_pX"),
            ratio("NTL best", "NTL best"),
            ratio("tfhe-ntt", "tfhe-ntt"),
            ratio("checked: tfhe-ntt", "tfhe-ntt", "checked"),
            ratio("Avx2: tfhe-ntt", "tfhe-ntt", "Avx2"),
        ],
    ),
    "widths": (
        "Widths of q: at each N, our time, and how many times faster than tfhe-ntt each variant is",
        "Bits",
        [
            column
            for n in SWEPT_DEGREES
            for column in (
                time_of(f"{n}: ns", f"{n} ringfence"),
                ratio("plain", f"{n} tfhe-ntt", f"{n} ringfence"),
                ratio("checked", f"{n} tfhe-ntt", f"{n} checked"),
            )
        ],
    ),
    "growth": (
        "Growth of a product, q = 786433",
        "N",
        [time_of("ns", "ringfence"), ("ns / (N log N)", per_butterfly)],
    ),
    "run-time": (
        "Products in run-time rings: times, and each over the compile-time product",
        "N, q",
        [
            time_of("compile-time, ns", "compile-time"),
            ratio("multiply", "ringfence", "compile-time"),
            ratio("*, which allocates", "operator", "compile-time"),
            overhead("check adds", "ringfence"),
            ratio("making the ring, in products", "making"),
        ],
    ),
    "any ring": (
        "Products in any ring: our time, and how many times faster it is than NTL's MulMod",
        "F, q",
        [
            time_of("ns", "ringfence"),
            time_of("prepared, ns", "prepared"),
            overhead("check adds", "ringfence"),
            ratio("zz_pX", "zz_pX"),
            ratio("ZZ_pX", "ZZ_pX"),
        ],
    ),
    "rns": (
        "RNS: each call over the forward transforms of its limbs, which for the last two are twice "
        "as many",
        "N, limbs",
        [
            time_of("forward, ns", "forward"),
            ratio("rescale", "rescale", "forward"),
            ("extend", lambda _, row: f"{row['extend'] / (2 * row['forward']):.2f}"),
            ("scale_and_round", lambda _, row: f"{row['scale'] / (2 * row['forward']):.2f}"),
        ],
    ),
    "external": (
        "TFHE's external product, with its digits: times in ns",
        "N, q",
        [time_of(column, column) for column in ("plain", "prepared", "bounded")],
    ),
    "workbench": (
        "A product with a scalar over pointwise, and the other calls over a forward transform",
        "N, q",
        [
            time_of("forward, ns", "forward"),
            ratio("scalar", "scalar", "pointwise"),
            ratio("scalar, spectrum", "scalar, spectrum", "pointwise"),
            ratio("centered_lift", "lift", "forward"),
            ratio("switch_modulus", "switch", "forward"),
            ratio("automorphism", "automorphism", "forward"),
            ratio("centered_lift<Q>", "new lift", "forward"),
            ratio("switch_modulus<Q>", "new switch", "forward"),
        ],
    ),
    "transform": (
        "Transforms",
        "Ring",
        [
            time_of("ns", "plain"),
            time_of("checked, ns", "checked"),
            overhead("check adds", "plain"),
        ],
    ),
    "horner": (
        "A checksum: times, and how many times faster than Horner's rule the tables are",
        "Ring",
        [
            time_of("Horner, ns", "Horner"),
            time_of("tables, ns", "ringfence"),
            ratio("tables", "Horner"),
            ratio("tables, Portable", "Horner", "Portable"),
        ],
    ),
    "freivalds": (
        "Freivalds verification: times, and how many times faster than classic each policy is",
        "Scheme",
        [
            time_of("classic, ns", "classic"),
            time_of("fast, ns", "ringfence"),
            ratio("SecretPrimes", "classic"),
            ratio("Coprimes", "classic", "coprimes"),
            ratio("ModQ", "classic", "mod q"),
            ("generate, s", lambda _, row: f"{row['generate'] / 1e9:.2f}"),
            ("sign, ms", lambda _, row: f"{row['sign'] / 8e6:.1f}"),  # a mean of eight
            ("compress, ms", lambda _, row: f"{row['compress'] / 1e6:.0f}"),
        ],
    ),
    "keccak": ("Keccak-f[1600]", "States", [time_of("ns", "ringfence")]),
    "scheme": (
        "Schemes: our time, and how many times faster than liboqs, or AWS-LC, each variant is",
        "Operation",
        [
            time_of("ns", "ringfence"),
            overhead("check adds", "ringfence"),
            ratio("plain", "liboqs"),
            ratio("checked", "liboqs", "checked"),
            ratio("prepared", "liboqs", "ringfence prepared"),
            ratio("checked, prepared", "liboqs", "checked prepared"),
            ratio("Avx2", "liboqs", "Avx2"),
            ratio("plain: AWS-LC", "AWS-LC"),
            ratio("checked: AWS-LC", "AWS-LC", "checked"),
        ],
    ),
    "hardened": (
        "Hardened schemes, with the key loaded: times, and hardened over plain",
        "Operation",
        [
            time_of("plain, ns", "ringfence"),
            time_of("hardened, ns", "hardened"),
            ratio("ratio", "hardened"),
            ratio("with prepared keys", "hardened prepared", "ringfence prepared"),
        ],
    ),
    "nttru": (
        "NTTRU: our time, and each variant's as a share of liboqs's ML-KEM-768",
        "Operation",
        [
            time_of("ns", "ringfence"),
            overhead("check adds", "ringfence"),
            share("plain", "ringfence"),
            share("checked", "checked"),
            share("Avx2", "Avx2"),
        ],
    ),
}


def markdown(corner: str, columns: Sequence[Column], table: Table) -> str:
    """Leaves a cell empty if a contender did not run, and a column out if all of it is empty."""
    grid = [[corner, *table]]
    for title, cell in columns:
        cells = []
        for name, row in table.items():
            try:
                cells.append(cell(name, row))
            except KeyError:
                cells.append("")
        if any(cells):
            grid.append([title, *cells])
    padded = []
    for index, (title, *cells) in enumerate(grid):
        width = max(3, len(title), *map(len, cells))
        align, rule = (str.rjust, "-" * (width - 1) + ":") if index else (str.ljust, "-" * width)
        padded.append([align(text, width) for text in (title, rule, *cells)])
    return "\n".join("| " + " | ".join(line) + " |" for line in zip(*padded, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files from --benchmark_out")
    parser.add_argument("--plots", type=Path, help="the folder to draw in")
    options = parser.parse_args()
    runs = read_runs(options.results)
    for run in runs:
        print(f"\n## {run.title}")
        if run.peers:
            print("\nPeers:", ", ".join(" ".join(peer) for peer in run.peers.items()))
        for name, (title, corner, columns) in LAYOUTS.items():
            if name in run.tables:
                print(f"\n{title}\n\n{markdown(corner, columns, run.tables[name])}")
    if options.plots and "product" in runs[0].tables:
        plot_products(runs[0], path := options.plots / "products.svg")
        print(f"\nTime against N is drawn in {path}")
    swept = [run for run in runs if "widths" in run.tables and "tfhe-ntt" in run.peers]
    if options.plots and swept:
        plot_widths(swept, path := options.plots / "widths.svg")
        print(f"\nThe ratio to tfhe-ntt against the width of q is drawn in {path}")


if __name__ == "__main__":
    main()
