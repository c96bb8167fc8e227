"""No header, whatever it is for, uses a macro of <windows.h>. Usage: SCRIPT MINGW_COMPILER"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def macros(header):
    command = [sys.argv[1], "-std=c++20", "-dM", "-E", "-xc++", "-include", header, "/dev/null"]
    return set(re.findall(r"#define (\w+\(?)", subprocess.check_output(command, text=True)))


def clashes(source):
    code = re.sub(r'//.*|/\*.*?\*/|#include.*|"(?:\\.|[^"\\\n])*"', "", source)
    return {*re.findall(r"\w+", code), *re.findall(r"\w+\(", code)} & WINDOWS


DEFINED = macros(HERE / "windows_macros.hpp") - macros("bits/stdc++.h")
WINDOWS = {name for name in DEFINED if not name.startswith("_")}  # the compiler owns the rest
assert clashes("int near = std::min(a, (std::max)(b, c));  // far") == {"near", "min("}
found = {
    str(path): names
    for path in (HERE.parent.parent / "include").rglob("*.*")
    if (names := clashes(path.read_text("utf-8")))
}
assert not found, found
