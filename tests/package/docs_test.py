"""Every C++ sample in the README and the docs compiles without a warning, and exits with 0.

Their links lead somewhere.
"""

import re
import tempfile
from pathlib import Path

from toolbox import PORTABLE, ROOT, WARNINGS, Case, compile_text, in_parallel, main, precompile, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
UMBRELLA = "ringfence/ringfence.hpp"
FROM_UMBRELLA = precompile(UMBRELLA, *WARNINGS, PORTABLE)


def build_and_run(item):
    page, source = item
    libraries = ["-lntl", "-lgmp", "-pthread"] if "ntl.hpp" in source else []
    libraries += ["-I/usr/include/eigen3", "-lntl", "-lgmp"] if "freivalds.hpp" in source else []
    libraries += ["-lcrypto"] if "hybrid.hpp" in source else []
    if page == "README.md" and not libraries:
        flags = WARNINGS
    else:
        flags = FROM_UMBRELLA if UMBRELLA in source and not libraries else [*WARNINGS, PORTABLE]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program")
        built = compile_text(source, *flags, "-o", program, *libraries)
        return built if built.returncode else run(program, cwd=folder)


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
    return anchor in {re.sub(r"[^\w\- ]", "", h.lower()).replace(" ", "-") for h in headings}


class Docs(Case):
    def test_links(self):
        readme = ROOT / "README.md"
        self.assertTrue(leads_somewhere(readme, "docs/glossary.md#back-end"))
        self.assertFalse(leads_somewhere(readme, "docs/glossary.md#backend"))
        broken = [
            (page.name, link)
            for page in PAGES
            for link in re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page)))
            if "://" not in link and not leads_somewhere(page, link)
        ]
        self.assertEqual(broken, [])

    def test_programs(self):
        programs = [
            (page.name, block)
            for page in PAGES
            for block in re.findall(r"```cpp\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        ]
        self.assertLessEqual(
            {"README.md", "ml-kem.md", "ml-dsa.md"}, {page for page, _ in programs}
        )
        for (page, _), result in in_parallel(build_and_run, programs):
            with self.subTest(page):
                self.succeeded(result)


main()
