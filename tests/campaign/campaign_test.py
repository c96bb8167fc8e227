"""Follows docs/own-firmware.md word for word, and tries the options and errors of the campaign."""

import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TOOL = ROOT / "build" / "faults" / "tests" / "campaign" / "campaign"
FEW = ["--skips", "20", "--register-flips", "20", "--memory-flips", "20"]


def blocks(page):
    return re.findall(r"```(\S+)\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)


class Manual(unittest.TestCase):
    def test_the_example(self):
        cmake = next(text for kind, text in blocks("cortex-m4.md") if kind == "cmake")
        source = next(text for kind, text in blocks("own-firmware.md") if kind == "c++")
        build, checked, hardened = [t for kind, t in blocks("own-firmware.md") if kind == "sh"][:3]
        with tempfile.TemporaryDirectory() as folder:
            project = Path(folder, "project")
            project.mkdir()
            Path(folder, "ringfence").symlink_to(ROOT)
            (project / "CMakeLists.txt").write_text(cmake)
            (project / "main.cpp").write_text(source)
            for commands, status, pattern in [
                (build, 0, "firmware.elf"),
                (
                    checked,
                    1,
                    r"ok, with wrong bytes.*\n +at 0x.*`, \w+\.\w+:\d+\n +by open_checked",
                ),
                (hardened, 0, "No fault slipped"),
            ]:
                result = run("bash", "-ec", commands, cwd=project)
                self.assertEqual(result.returncode, status, result.stdout + result.stderr)
                self.assertRegex(result.stdout, pattern)


class Device(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([ROOT / "cmake" / "run", "campaign", "-h"], check=True, capture_output=True)
        cls.link("device.elf", "-mcpu=cortex-m33")
        cls.bytes = (cls.folder / "device.elf").read_bytes()

    @classmethod
    def link(cls, name, *flags, compiler="arm-none-eabi-g++", source="device.cpp"):
        command = [compiler, "-O1", "-g", "-fno-exceptions", "-nostdlib"]
        files = [HERE / source, "-T", HERE / "device.ld", "-o", cls.folder / name]
        subprocess.run([*command, *files, *flags], check=True, capture_output=True)

    def expect(self, status, pattern, words, file="device.elf"):
        result = run(TOOL, file, *FEW, *words.split(), cwd=self.folder)
        text = result.stderr if status == 2 else result.stdout
        self.assertEqual(result.returncode, status, f"{words}: {result.stdout}{result.stderr}")
        self.assertRegex(text, pattern)
        return text

    def refused_file(self, content, pattern):
        (self.folder / "bad").write_bytes(content)
        self.expect(2, f"^campaign: bad {pattern}", "check_pin", "bad")

    def test_cores(self):
        for cpu, abi in ("m3", "soft"), ("m4", "hard"), ("m7", "hard"), ("m33", "hard"):
            self.link("$a b.axf", f"-mcpu=cortex-{cpu}", f"-mfloat-abi={abi}")
            found = rf"(?s)Cortex-{cpu.upper()},.*device.cpp:\d+"
            self.expect(1, found, "check_pin --ok 0 --refuse", "$a b.axf")
        self.expect(1, "Cortex-M7,", "check_pin --ok 0 --refuse --core m7")

    @unittest.skipUnless(shutil.which("ld.lld-19"), "it needs clang and lld")
    def test_clang(self):
        flags = ["--target=arm-none-eabi", "-mcpu=cortex-m7", "-mfloat-abi=hard", "-fuse-ld=lld"]
        self.link("clang.elf", *flags, compiler="clang++-19")
        self.expect(2, "gives 0x7,", "constructed", "clang.elf")
        self.expect(1, "Cortex-M7,", "compute --ok 0 --result first", "clang.elf")

    def test_what_the_call_starts_with(self):
        self.expect(2, "gives 0x7,", "constructed")
        self.expect(2, "gives 0x16,", "sum secret+4 2 3 4 5 0x6")
        self.expect(2, "gives 0xffffffff,", "sum -- secret 0 0 0 0 -2")
        self.expect(2, "gives ok, and --refuse", "check_pin --ok 0 --refuse --setup enter_pin")
        self.expect(2, "gives 0x6,", "draw --stub read_generator=5")
        self.expect(2, "gives 0xdeadbef0,", "draw --stub read_generator=0xDEADBEEF")

    def test_results_and_statuses(self):
        text = self.expect(
            1, "in app::compute", "compute --ok 0 --result first --result second --all"
        )
        self.assertEqual(
            len(set(re.findall(r"ok, with wrong bytes from (0x\w+[048c])\n", text))), 2
        )
        self.expect(1, "ok, with wrong", "report --status status --ok 77 --result first")
        self.expect(1, "ok, with wrong", "report --status none --result first:1")
        self.expect(1, "in from_ram", "from_ram --ok 0 --result first")
        self.expect(1, "4 in secret, while it waited", "compute --ok 0 --result first --key secret")

    def test_faults_that_do_not_count(self):
        call = "delegate --ok 0 --result first --memory-flips 0"
        self.expect(1, "in store_first", f"{call} --caller delegate")
        self.expect(1, "in delegate", f"{call} --source store_first")
        self.expect(0, "No fault slipped", f"{call} --caller delegate --source store_first")
        call = "delegate --ok 0 --result first --register-flips 0 --caller delegate"
        self.expect(1, "FAILED", f"{call} --also-right check_pin")
        self.expect(0, "No fault slipped", f"{call} --also-right from_ram")

    def test_only_a_flipped_way_back_escapes(self):
        flip = "refuse_in_two_frames --ok 0 --refuse --result first --replay r13:9:3"
        self.expect(0, r"Register flip +(\| +0 ){4}\| +1 \| +0 \|", flip)
        self.link("jumps.elf", "-mcpu=cortex-m33", "-O2")
        flips = "choose_refusal --ok 0 --refuse --result first --key pin --all"
        self.expect(1, r"Flip while waiting +(\| +0 ){5}\| +4 \|", flips, "jumps.elf")

    def test_a_return_out_of_thumb_crashes(self):
        flip = "dawdle_twice --ok 0 --refuse --replay r14:50:0"
        self.expect(0, r"Register flip +(\| +0 ){2}\| +1 ", flip)

    def test_a_trap_follows_a_refusal_that_never_returns(self):
        (self.folder / "halt.c").write_text(
            "#include <ringfence/core/require_ok.h>\n"
            "_Noreturn void halt(void);\n"
            "void boot(uint32_t status) { ringfence_require_ok(status, halt); }\n"
        )
        for level in "-Og", "-O2", "-Os":
            flags = [level, "-mcpu=cortex-m4", f"-I{ROOT / 'include'}", "-S", "-o-"]
            assembly = run("arm-none-eabi-gcc", *flags, "halt.c", cwd=self.folder).stdout
            self.assertRegex(assembly, r"\sblx?\s+\w+\s+\.inst\s+0xdeff")

    def test_no_skip_makes_a_self_test_pass(self):
        flags = ["-std=c++20", "-O2", "-mcpu=cortex-m4", f"-I{ROOT / 'include'}", "-lc", "-lgcc"]
        self.link("broken.elf", *flags, source="broken_verifier.cpp")
        only_skips = "--register-flips 0 --memory-flips 0 --waiting 0"
        self.expect(0, "No fault slipped", f"reset --refuse {only_skips}", "broken.elf")

    def test_seeds_and_replays(self):
        call = "compute --ok 0 --result first --key secret --all"
        text = self.expect(1, "FAILED", call)
        self.assertEqual(text, self.expect(1, "FAILED", call))
        self.assertNotEqual(text, self.expect(1, "FAILED", f"{call} --seed 2"))
        self.expect(1, "FAILED: 1 slipped", f"{call} --first")
        for kind in "skip", r"r\d+", r"0x\w+":
            line, fault = re.search(rf"  (({kind}:\S+): .*)", text).groups()
            self.expect(1, rf"(?s){line}.*FAILED: 1 slipped", f"{call} --replay {fault}")

    def test_names(self):
        for name in "tripled", "app::tripled<unsigned", "_ZN3app7tripledIjEET_S1_":
            pattern = "These contain it:\n.*tripled<unsigned int>" if "<" in name else "gives 0x6,"
            self.expect(2, pattern, f"{name} 2")
        self.expect(2, r"ambiguous.*\n.* app::twin\(unsigned int\)\n.*twin", "twin")
        address = re.findall(r"0x\w+", self.expect(2, "ambiguous", "app::twin"))[1]
        self.expect(2, "gives 0x9,", f"{address} 4 5")
        self.link("stripped", "-mcpu=cortex-m33", "-s")
        self.expect(2, "stripped of its symbols", "twin", "stripped")
        self.expect(1, "without a name", f"{address} 4 5 --ok 4 --refuse", "stripped")

    def test_calls_that_cannot_be_judged(self):
        for words, pattern in {
            "nowhere": "no symbol 'nowhere'",
            "secret": "not a function",
            "0x30000000": "no code at",
            "draw": "crashes at 0x.* in read_generator, reaching for 0x50060804. That is a periph",
            "compute --setup draw": "draw crashes",
            "sum": "reaching for 0x0. Does it lack an argument",
            "draw --ram 0x50060000:4K": "has not returned .* in read_generator",
            "trap": "stops at 0x.* in trap",
            "check_pin": "gives 0x1, and ok is 0x5ac3a53c",
            "twin 1 --stub nowhere=1": "no symbol 'nowhere'",
            "compute --stub reset=1": "shorter than the 4 bytes",
            "compute --ok 0": "give --result, or --refuse",
            "compute --ok 0 --result pin": "leaves it as it was",
            "compute --ok 0 --result first:5": "has only 4 bytes",
            "compute --ok 0 --result secret+16": "has only 16 bytes",
            "compute --ok 0 --result 0x24000000": "how many bytes",
            "compute --ok 0 --result 0x24000000:1M": "not within",
            "compute --ok 0 --result check_pin": "in flash",
            "compute --status secret": "a status is 4 bytes",
            "compute --ok 0 --result first --share 0": "no fault was tried",
            "compute --ok 0 --result first --replay skip": "is no fault",
            "compute --ram 0x60000000:1024M": "more than 64 MB",
            "compute --ram 0x27000:4K": "overlap",
            "compute --ok 0x100000000": "--ok 0x100000000: give a 32-bit number",
            "compute --skips -1": "give a count",
            "compute --share 0,5": "give a fraction",
            "compute --core m5": "m3, m4, m7, m33",
            "compute --result": "requires an argument",
            "compute --re": "ambiguous",
            "": "give an ELF file and a function",
        }.items():
            with self.subTest(words):
                self.expect(2, pattern, words)

    def test_files_that_cannot_be_run(self):
        def patched(offset, layout, value):
            content = bytearray(self.bytes)
            struct.pack_into(layout, content, offset, value)
            return content

        self.expect(2, "missing cannot be read: No such file", "check_pin", "missing")
        self.expect(2, "cannot be read: Is a directory", "check_pin", ".")
        self.refused_file(b"", "is no ELF file")
        self.refused_file(b":020000040800F2\r\n", "is no ELF file")
        self.refused_file(patched(18, "<H", 243), "is not for a 32-bit little-endian Arm")
        self.refused_file(patched(5, "B", 2), "is not for a 32-bit little-endian Arm")
        self.refused_file(patched(16, "<H", 1), "is an object file")
        self.refused_file(patched(52 + 20, "<I", 1 << 31), "is too large")
        for size in 20, 60, 5000, len(self.bytes) - 1:
            self.refused_file(self.bytes[:size], "is truncated")
        self.link("application", "-mcpu=cortex-a7")
        self.expect(2, "no Cortex-M", "check_pin", "application")


unittest.main()
