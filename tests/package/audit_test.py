"""The auditors' table is true and complete, and no scheme does a policy's work."""

import re

from toolbox import ROOT, Case, main

INCLUDE = ROOT / "include" / "ringfence"
ROW = re.compile(r"^\| (20[34]) \| (.*?) \| (.*?) \| `(\w+)` \| `(\S+)` \| (.*) \|$", re.MULTILINE)
STEP = re.compile(r"^\| ([^|]*) \| `(\w+)` \| `(\S+)` \| (.*) \|$", re.MULTILINE)
PAGE = (ROOT / "docs" / "audit.md").read_text("utf-8")
ROWS = ROW.findall(PAGE)
STEPS = [("", "", *step) for step in STEP.findall(PAGE)]  # those of hardened calls
ALGORITHMS = {"203": set(range(3, 22)), "204": set(range(1, 49)) - {43}}
MAIN_ALGORITHMS = {"203": range(13, 22), "204": range(1, 9)}
BOOKKEEPING = re.compile(
    r"\b(adopt|release|retire|rooms?|Room|tickets?|Ticket|HashJob|spare)\b"
    r"|\bsteps\.|\bhashes\.|this->template|ops\.template"
)


def code_of(text):
    return re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", text)


class Audit(Case):
    def test_every_algorithm_has_a_row(self):
        for standard, expected in ALGORITHMS.items():
            listed = ", ".join(row[1] for row in ROWS if row[0] == standard).split(", ")
            self.assertEqual({int(n) for n in listed if n.isdigit()}, expected)

    def test_each_row_names_a_function_and_a_test(self):
        tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("*_test.cpp"))
        self.assertTrue(STEPS)
        for standard, number, name, function, path, test in ROWS + STEPS:
            with self.subTest(name):
                source = (INCLUDE / path).read_text("utf-8")
                self.assertTrue(re.search(rf"\b{function}\b", code_of(source)), function)
                self.assertTrue(f'"{test}"' in tests, test)
                if number.isdigit() and int(number) in MAIN_ALGORITHMS[standard]:
                    title = re.escape(f"/// {name} (Algorithm {number})")
                    head = re.search(rf"{title}[^{{]*?\bvoid (\w+)\(", source)
                    self.assertEqual(head and head[1], function)

    def test_no_scheme_keeps_books(self):
        self.assertEqual(len(BOOKKEEPING.findall(code_of("steps.release(x);  // a room"))), 2)
        found = {
            str(path.relative_to(INCLUDE)): match[0]
            for path in (INCLUDE / "schemes").rglob("*.*")
            if (match := BOOKKEEPING.search(code_of(path.read_text("utf-8"))))
        }
        self.assertEqual(found, {})


main()
