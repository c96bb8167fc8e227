"""Follows "From an empty project" in docs/cortex-m4.md, word for word."""

import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
section = (ROOT / "docs" / "cortex-m4.md").read_text("utf-8").split("## From an empty project")[1]
cmake, source, commands = re.findall(r"```\S+\n(.*?)```", section, re.DOTALL)[:3]

with tempfile.TemporaryDirectory() as folder:
    project = Path(folder, "project")
    project.mkdir()
    Path(folder, "ringfence").symlink_to(ROOT)
    (project / "CMakeLists.txt").write_text(cmake)
    (project / "main.cpp").write_text(source)
    output = subprocess.check_output(["bash", "-ec", commands], cwd=project, text=True)
assert output.endswith("not secret.\nok\n"), output
print("The project of docs/cortex-m4.md builds and runs.")
