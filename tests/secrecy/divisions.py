"""Finds divisions and long multiplies in compiled code, and the lines that they come from."""

import re
import subprocess
from pathlib import Path

DIVISION = re.compile(
    r"^ *([0-9a-f]+):\s+"
    r"(?:v?i?div[a-z]*|[su]div[a-z]*|vdiv\S*|\S+\s.*<__\w*(?:div|mod)\w*(?:@plt)?>)(?:\s|$)",
    re.MULTILINE,
)
# On the cores where these take a time that depends on the operands.
LONG_MULTIPLY = re.compile(
    r"^ *([0-9a-f]+):\s+(?:[su](?:mull|mlal)\S*|\S+\s.*<__(?:aeabi_lmul|muldi3)>)(?:\s|$)",
    re.MULTILINE,
)
OWN = re.compile(
    r"^(.*/(?:include/ringfence/|operations\.cpp|dynamic\.cpp|leaks\.inl)[^:]*):(\d+)", re.MULTILINE
)

# Files, and lines within them, whose operands are public. Any other is an error.
PUBLIC = {
    "ring/primes.hpp": (".", "moduli and orders"),
    "interop/pem.hpp": ("bytes_per_line", "lengths and positions"),
    "ring/detail/modular.hpp": ("is_constant_evaluated", "it runs only in the compiler"),
    "ring/detail/modulus.hpp": (
        "is_constant_evaluated|__uint128_t|^u64 result = 1;$",
        "only in the compiler, and a line that g++ at O3 gives to the choice of a check point",
    ),
    "ring/poly.hpp": (r"degree( \+ 1\))? %", "the degree of a term"),
    "symmetric/kernels/keccak_rounds.inl": (r"\(x \+ \d\) % 5", "positions in the state"),
    "symmetric/kernels/keccak_m4.hpp": (r"\bi [/%] (2|10)\b", "positions in the state"),
    "symmetric/detail/sponge.hpp": (r"suffix_of\(kind\) \* end", "the place of the padding"),
    "freivalds/linear_verifier.hpp": ("/ digit_bits", "the size of a public entry"),
    "masking/detail/circuit.hpp": (r"first\(waiting_\)", "the length of a queue"),
    "masking/keccak.hpp": (r"\(i \+ step\) % 5", "positions in the state"),
    "sample/detail/gaussian_law.hpp": (r"a\.low \+ b\.low", "sums for a table of a public width"),
    "check/kernels/sums.inl": ("k % d", "positions in a vector"),
    # Run-time rings divide while they make their tables.
    "ring/params.hpp": ("root_order", "the layers of a ring"),
    "ring/detail/models.hpp": (
        "Base::Base|::Shoup32|reciprocal =|rough{",
        "constants from the modulus",
    ),
    "ntt/detail/splitting.hpp": (r"ring\.order\(\)|whole /", "the exponent of a root"),
    "ntt/kernels/passes.inl": (r"left \+ most|i / (Half|unit|P::group)", "layers, and registers"),
    "check/detail/point.hpp": (".", "the choice of a check point"),
    "dynamic/gadget.hpp": ("/ width", "the number of digits"),
    "dynamic/kernels/combination.inl": ("^$", "1/q, whose line clang loses at O3"),
    "arch/detail/dispatch.hpp": ("^$", "the period of a checksum, whose line clang loses in LTO"),
    "dynamic/rns.hpp": ("/ step", "the search for primes"),
    "dynamic/detail/plan.hpp": (".", "the passes of a ring"),
    "dynamic/detail/factors.hpp": (".", "the factors of q"),
    "dynamic/detail/inverter.hpp": (r"(units_|radical|others) [/%] p\b", "the factors of q"),
    "dynamic/detail/reducer.hpp": ("degree_ / block_", "the cost of folding by F"),
    "dynamic/detail/substitute.hpp": ("totient|subset", "whether F is cyclotomic"),
    "dynamic/detail/checksum.hpp": (r"plan_\.period (=|!=)", "the lanes of a checksum"),
    "dynamic/detail/matrix.hpp": (r"/ (rings\.size|columns)", "the size of a matrix"),
}


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def addresses(program, tools="", kind=DIVISION):
    return kind.findall(output(f"{tools}objdump", "-d", "--no-show-raw-insn", program))


def places(program, kind=DIVISION):
    """The innermost line of the library or of the operations that holds each of a kind."""
    found = set()
    tools = "arm-none-eabi-" if program.suffix == ".elf" else ""
    if not (where := addresses(program, tools, kind)):
        return found
    chains = output(
        "llvm-symbolizer-19", "--functions=none", "-e", program, *(f"0x{a}" for a in where)
    )
    for chain in chains.strip().split("\n\n"):
        if own := OWN.search(chain):
            path, line = Path(own[1]), int(own[2])
            text = path.read_text("utf-8").splitlines()[line - 1].strip() if line else ""
            found.add((str(path).split("include/ringfence/")[-1], line, text))
    return found


def unexplained(program, kind):
    return sorted(
        f"{file}:{line}: {text}"
        for file, line, text in places(program, kind)
        if file not in PUBLIC or not re.search(PUBLIC[file][0], text)
    )
