"""A long file takes little memory, and shows progress. Usage: streaming_test.py TOOL MEGABYTES"""

import os
import pty
import re
import subprocess
import sys
from pathlib import Path

from harness import TOOL, Case, main

MEGABYTES = int(sys.argv[2])


class Streaming(Case):
    def setUp(self):
        super().setUp()
        self.make_files()

    def test_memory(self):
        if not Path("/proc/self/status").exists():
            self.skipTest("only Linux tells a running program's peak memory")
        command = [TOOL, *"sign --key dsa.key --in - --out sig".split()]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as tool:
            for _ in range(MEGABYTES):
                tool.stdin.write(bytes(1 << 20))
            status = Path(f"/proc/{tool.pid}/status").read_text()
        self.assertEqual(tool.returncode, 0)
        self.assertLess(int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]), 16_000)
        with open("zeros", "wb") as zeros:
            zeros.truncate(MEGABYTES << 20)
        self.ok("verify --key dsa.pub --in zeros --signature sig")

    def test_progress_and_interruption(self):
        with open("long", "wb") as long:
            long.truncate(20 << 30)
        before = set(os.listdir())
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [TOOL, *"sign --key dsa.key --in long --out new".split()]
        with subprocess.Popen(command, stderr=terminal) as tool:
            os.close(terminal)
            shown = os.read(screen, 100).decode()
            tool.terminate()
        self.assertRegex(shown, r"^\rSigning: \d+ MB of 20480 MB \(\d+%\)")
        self.assertEqual(set(os.listdir()), before)


main()
