"""Runs the firmware's tests under QEMU. Usage: run.py BUILD_FOLDER [--all|--few]"""

import subprocess
import sys
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
QEMU = Path(__file__).resolve().parents[2] / "cmake" / "qemu"


def run(*command, **options):
    return subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1200,
        **options,
    )


def require(condition, result):
    if not condition:
        sys.exit(f"FAILED: {result.args[-1]}, with status {result.returncode}: {result.stdout}")


result = run(QEMU, BUILD / "self_test.elf")
require(result.returncode == 0, result)
print("The self-test passed.")

result = run(QEMU, BUILD / "c_test.elf")
require(result.returncode == 0, result)
print(result.stdout, end="")
result = run("arm-none-eabi-nm", "--demangle", BUILD / "secure_boot_stm32f405.elf")
for name in "ml_dsa::verify", "ml_dsa::sign<", "KeyGeneration", "ml_kem", "KeyFinder":
    require((name in result.stdout) == (name == "ml_dsa::verify"), result)
print("The C library works, and a boot loader links only its verification.")

for image, signs in ("power_on", True), ("power_on_loader", False):
    result = run(QEMU, BUILD / f"{image}.elf")
    require(result.returncode == 0, result)
    print(result.stdout, end="")
    result = run("arm-none-eabi-nm", "--demangle", BUILD / f"{image}.elf")
    for name in "ml_dsa::sign", "KeyGeneration", "ml_kem::":
        require((name in result.stdout) == signs, result)
print("A boot loader's self-test links only verification.")

result = run("cmake", "--build", BUILD, "--target", "heap")
require(result.returncode != 0 and "something pulled in malloc" in result.stdout, result)
print("An image that uses malloc does not link.")

result = run(QEMU, BUILD / "small_stm32f410c8.elf")
require(result.returncode == 0, result)
result = run(QEMU, BUILD / "boastful.elf")
require(result.returncode == 1 and "The stack outgrew" in result.stdout, result)
result = run("cmake", "--build", BUILD, "--target", "cramped")
require(result.returncode != 0 and "than board_stack_size" in result.stdout, result)
print("The hardened schemes fit 64 KB of flash, 32 KB of RAM and the stack that they declare.")

jobs = Path(__file__).with_name("jobs.py")
result = run(sys.executable, jobs, *sys.argv[2:], QEMU, BUILD / "records.elf")
require(result.returncode == 0, result)
print(result.stdout, end="")
