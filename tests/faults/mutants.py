"""Shows that each protection is needed, and that the campaign notices when it is gone.

A mutant of mutants.toml is a copy of include/ with one protection taken out. The image of its row
is built from that copy, and the row must then slip.
"""

import argparse
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build/mutants"
PRESETS = {"-O2": "m4", "-Os": "m4-Os"}


@dataclass
class Mutant:
    name: str
    header: str
    old: str
    new: str
    row: str
    level: str = "-O2"
    options: list[str] = field(default_factory=list)

    def source(self) -> str:
        """The header without the protection."""
        text = (ROOT / "include/ringfence" / self.header).read_text(encoding="utf-8")
        if (count := text.count(self.old)) != 1:
            sys.exit(f"mutant '{self.name}': {self.header} has its text {count} times, not once")
        return text.replace(self.old, self.new)


def output_of(*command: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    if done.returncode not in allowed:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def first_slip(mutant: Mutant, faults: Path) -> str | None:
    include = WORK / "include"
    build = WORK / PRESETS[mutant.level]
    shutil.rmtree(include, ignore_errors=True)
    shutil.copytree(ROOT / "include", include, copy_function=shutil.copyfile)
    (include / "ringfence" / mutant.header).write_text(mutant.source(), encoding="utf-8")

    row = [str(faults), "--row", mutant.row, *mutant.options]
    images = output_of(*row, "--images", mutant.level, build).split()
    if not images:
        sys.exit(f"mutant '{mutant.name}': there is no row '{mutant.row}'")
    configure = ("cmake", "--preset", build.name, "-B", build)
    output_of(*configure, f"-DRINGFENCE_MUTANT_INCLUDE={include}")
    output_of("cmake", "--build", build, "--target", *images)
    report = output_of(*row, "--first-slip", mutant.level, build, allowed=(0, 1))
    failure = report.partition("\nFAILED: ")[2].splitlines()
    if failure and not failure[0].endswith(" slipped"):
        sys.exit(f"mutant '{mutant.name}' does not work even without a fault: {failure[0]}")
    return failure[1].strip() if failure else None


def main() -> int:
    parser = argparse.ArgumentParser(prog="cmake/run mutants", description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="the mutants whose name has this text")
    parser.add_argument("--match", action="store_true", help="only look whether each one applies")
    parser.add_argument("--faults", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    table = tomllib.loads((HERE / "mutants.toml").read_text(encoding="utf-8"))["mutant"]
    mutants = [Mutant(**entry) for entry in table if arguments.only in entry["name"]]
    if not mutants:
        parser.error("no mutant has that name")
    for mutant in mutants:
        mutant.source()
    if arguments.match:
        print(f"All {len(mutants)} mutants apply.")
        return 0
    survivors = 0
    for mutant in mutants:
        slip = first_slip(mutant, arguments.faults)
        survivors += slip is None
        print(f"Without {mutant.name}: {mutant.row}\n  {slip or 'FAILED: no slip'}", flush=True)
    print(f"The campaign noticed {len(mutants) - survivors} of {len(mutants)} mutants.")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
