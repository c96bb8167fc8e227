"""The modelled cost of masked NTTRU: whole decapsulations, and each gadget at NTTRU's sizes."""

import random
from dataclasses import dataclass
from pathlib import Path

from m4run import PAGE, Cost, Machine

RNG = 0x5006_0000  # the page of the STM32F405's random number generator

# The parts of a decapsulation in their order. An indented one is the variant that is not used.
PARTS = {
    "refresh the key": "refresh_key",
    "c*f and the inverse NTT": "multiply",
    "mod 3 by sign": "mod_3_by_sign",
    "  mod 3 by bits": "mod_3_by_bits",
    "pack m": "pack",
    "Nttru: SHA-512 by conversions": "sha512_by_conversions",
    "  SHA-512 by carry-save": "sha512_by_carry_save",
    "Nttru: AES-256-CTR": "aes",
    "NttruSha3: SHA3-512": "sha3",
    "NttruSha3: SHAKE256": "shake",
    "sampler by circuit": "sampler_by_circuit",
    "  sampler by table": "sampler_by_table",
    "B2A of m": "b2a_trits",
    "encrypt and subtract c": "encrypt",
    "comparison": "comparison",
}
OTHERS = {
    "A2B mod q, 768 residues": "a2b_mod_q",
    "B2A mod q, 768 residues": "b2a_mod_q",
    "AND, one 64-bit word": "conjunction",
    "adder, one 64-bit word": "adder",
    "A2B mod 2^64, one word": "a2b_64",
    "B2A mod 2^64, one word": "b2a_64",
}


@dataclass(frozen=True)
class MaskedCost:
    cost: Cost
    random_bytes: int


class MaskedMachine(Machine):
    """A machine whose generator gives a word whenever its register is read."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.generator = random.Random(1)
        self.reads = 0
        self.cpu.mmio_map(RNG, PAGE, self._on_read, None, None, None)

    def _on_read(self, *_: object) -> int:
        self.reads += 1
        return self.generator.getrandbits(32)

    def measure(self, name: str, *arguments: int) -> MaskedCost:
        self.reads = 0
        return MaskedCost(self.call(name, *arguments), 4 * self.reads)
