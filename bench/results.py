"""Reads the batches that the benchmarks wrote."""

import json
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Row = dict[str, float]  # nanoseconds, by contender
Table = dict[str, Row]

SWEPT_DEGREES = (1024, 4096, 32768)  # those of widths.cpp


@dataclass(frozen=True)
class Run:
    """All that one compiler's programs measured."""

    compiler: str
    machine: str
    peers: dict[str, str] = field(default_factory=dict)  # their versions
    tables: dict[str, Table] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.compiler}, {self.machine}"


def beside_ml_kem(table: Table) -> Table:
    """Moves liboqs's rows into a column, and sums the three operations of each scheme."""
    result: Table = {}
    operations = ("generate", "encapsulate", "decapsulate")
    for scheme in ("Nttru", "NttruSha3"):
        rows = {
            name: table[name] | table.get(f"liboqs {operation}", {})
            for operation in operations
            if (name := f"{scheme} {operation}") in table
        }
        result |= rows
        if len(rows) == len(operations):
            first, second, third = rows.values()
            shared = first.keys() & second.keys() & third.keys()
            result[f"{scheme}, all three"] = {c: first[c] + second[c] + third[c] for c in shared}
    return result


def tabulate(batches: list[dict[str, Any]]) -> dict[str, Table]:
    """Takes the fastest batch of each benchmark, and the mean over the parts of one in parts."""
    fastest: dict[str, float] = {}
    for entry in sorted(batches, key=lambda entry: entry["family_index"]):
        if entry["run_type"] == "iteration":
            name = entry["name"].split("/")[0]
            fastest[name] = min(fastest.get(name, math.inf), entry["real_time"])
    parts: dict[tuple[str, ...], list[float]] = defaultdict(list)
    for name, time in fastest.items():
        parts[tuple(name.split("|")[:3])].append(time)
    tables: dict[str, Table] = defaultdict(lambda: defaultdict(dict))
    for (table, row, column), times in parts.items():
        tables[table][row][column] = statistics.mean(times)
    if "nttru" in tables:
        tables["nttru"] = beside_ml_kem(tables["nttru"])
    if "widths" in tables:
        tables["widths"] = {
            bits: tables["widths"][bits] for bits in sorted(tables["widths"], key=int)
        }
    return tables


def read_runs(paths: Iterable[Path]) -> list[Run]:
    runs: dict[str, Run] = {}
    for path in paths:
        data = json.loads(path.read_text(encoding="utf-8"))
        context = data["context"]
        run = Run(context["compiler"], "{backend} back end, {cpu}".format(**context))
        run = runs.setdefault(run.title, run)
        run.tables.update(tabulate(data["benchmarks"]))
        for key, version in context.items():
            if key.startswith("peer "):
                run.peers[key.removeprefix("peer ")] = version
    return list(runs.values())


def sweep(table: Table, degree: int, ours: str) -> dict[int, float]:
    """How many times faster than tfhe-ntt a variant of ours is, by the width of q."""
    theirs, ours = f"{degree} tfhe-ntt", f"{degree} {ours}"
    return {
        int(b): row[theirs] / row[ours] for b, row in table.items() if {theirs, ours} <= set(row)
    }
