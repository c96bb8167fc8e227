"""Runs the commands of docs/openssl.md in an empty folder. Usage: page_test.py OPENSSL"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
page = (ROOT / "docs" / "openssl.md").read_text("utf-8")
commands = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
path = f"{Path(sys.argv[1]).absolute().parent}{os.pathsep}{os.environ['PATH']}"

with tempfile.TemporaryDirectory() as folder:
    runner = Path(folder, "cmake", "run")
    runner.parent.mkdir()
    runner.write_text(f'#!/bin/sh\nexec {shlex.quote(str(ROOT / "cmake" / "run"))} "$@"\n')
    runner.chmod(0o755)
    result = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", commands],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
print(result.stdout, end="")
if result.returncode != 0 or "Booting" not in result.stdout:
    sys.exit("The commands of docs/openssl.md did not end in a boot.")
