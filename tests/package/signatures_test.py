"""No public declaration names anything in a `detail` namespace. It needs clang.

Bodies, initial values and the definitions of concepts are no part of a declaration. An alias or a
base may also pass a `detail` type to a public template of ours, as a tag that nobody else spells,
and may be worked out from a `detail` constant, or by a trait's `::Type`.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from typing import Any

from toolbox import PORTABLE, ROOT, Case, main

INCLUDE = ROOT / "include"
CLANG = ["clang++-19", "-std=c++20", f"-I{INCLUDE}", "-I/usr/include/eigen3", PORTABLE, "-w"]
DUMP = ["-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=ringfence"]
CLASSES = {"CXXRecordDecl", "ClassTemplatePartialSpecializationDecl"}
VALUES = {"VarDecl", "FieldDecl", "VarTemplatePartialSpecializationDecl", "ConceptDecl"}
NAMELESS = {"StaticAssertDecl", "FriendDecl", "UsingShadowDecl"}

Node = dict[str, Any]


def pattern(node: Node) -> Node:
    """What a template or a friend declaration declares, and any other declaration itself."""
    if not node["kind"].endswith(("TemplateDecl", "FriendDecl")):
        return node
    declared = [n for n in node.get("inner", []) if re.search("(?<!Parm)Decl$", n["kind"])]
    return pattern(declared[0]) if declared else node


def gives_a_name(node: Node) -> bool:
    is_declaration = re.search("(?<!Parm)Decl$", node["kind"]) and node["kind"] not in NAMELESS
    return bool(is_declaration) and not node.get("isImplicit")


def start(node: Node) -> int:
    begin = node["range"]["begin"] or pattern(node)["range"]["begin"]  # `f(auto)` has no head
    return int(begin["offset"])


def after(token: Node) -> int:
    return int(token["offset"] + token["tokLen"])


def denoted(type_: Node) -> str:
    """The type of an alias or a base, without its tags, constants and traits."""
    text = re.sub(r"typename [\w:]+<.*>::Type$|[\w:]+::[a-z_]+(?=[,>])", "", type_["qualType"])
    return text if re.match("(typename )?std::", text) else re.sub("<.*>$", "<>", text)


class Program:
    """A preprocessed program, and the syntax trees of its `ringfence` namespaces."""

    def __init__(self, source: str) -> None:
        text = subprocess.check_output([*CLANG, "-E", "-xc++", "-"], input=source.encode())
        dump = subprocess.check_output([*CLANG, *DUMP, "-xc++-cpp-output", "-"], input=text)
        self.text = text.decode("latin-1")  # clang counts bytes
        self.trees = map(json.loads, re.split(rb"(?<=\n})\n(?={)", dump))

    def offenders(self) -> set[str]:
        """Each public declaration that names a detail, after the name of its header."""
        spaces = (tree for tree in self.trees if tree["kind"] == "NamespaceDecl")
        return {found for space in spaces for found in self.search(space, {"detail"})}

    def search(self, scope: Node, hidden: set[str]) -> Iterator[str]:
        """`hidden` is `detail`, and the private aliases that stand for something in it."""
        is_public = scope.get("tagUsed") != "class"
        for node in scope.get("inner", []):
            declared = pattern(node)
            if node["kind"] == "AccessSpecDecl":
                is_public = node["access"] != "private"
            elif node["kind"] == "NamespaceDecl":
                if node.get("name") != "detail":
                    yield from self.search(node, hidden)
            elif gives_a_name(declared) and not self.is_qualified(declared):
                text = " ".join(self.spelling(node).split())
                names_detail = hidden & set(re.findall(r"\bdetail\b|(?<![:\w])\w+", text))
                if is_public or node["kind"] == "FriendDecl":
                    if names_detail:
                        yield f"{self.header_of(node)}: {text}"
                    if declared["kind"] in CLASSES:
                        yield from self.search(declared, hidden)
                elif names_detail and declared["kind"] == "TypeAliasDecl":
                    hidden = hidden | {declared["name"]}

    def is_qualified(self, node: Node) -> bool:
        """Whether it is declared elsewhere, as `detail::f` is."""
        return self.text.endswith("::", 0, node["loc"]["offset"]) and node["kind"] != "UsingDecl"

    def spelling(self, node: Node) -> str:
        declared = pattern(node)
        head = self.text[start(node) : after(declared["loc"])]
        if declared["kind"] in CLASSES:
            bases = [b["type"] for b in declared.get("bases", []) if b["access"] != "private"]
            return " : ".join([head, *map(denoted, bases)])
        if declared["kind"] == "TypeAliasDecl":
            return f"{head} = {denoted(declared['type'])}"
        if declared["kind"] in VALUES:
            return head
        bodies = [start(n) for n in declared.get("inner", []) if n["kind"] == "CompoundStmt"]
        end = bodies[0] if bodies else after(declared["range"]["end"])
        text = self.text[start(node) : end]
        if declared["kind"] == "CXXConstructorDecl":
            return re.split(r"\s:\s", text)[0]
        deduced = declared.get("type", {}).get("qualType", "").partition("(")[0]
        return f"{text} -> {deduced}" if re.search(r"\bauto\W+\w+$", head) else text

    def header_of(self, node: Node) -> str:
        markers = re.findall(r'^# \d+ "(.*)"', self.text[: start(node)], re.MULTILINE)
        return str(markers[-1]).removeprefix(f"{INCLUDE}/ringfence/")


DETAILS = """namespace detail {
    struct Thing { using Type = int; };
    template <class> struct Trait { using Type = int; };
    template <class> concept Fit = true;
    inline constexpr int limit = 1;
}
template <class> struct Open {};
"""
OFFENDING = [
    "void parameter(detail::Thing);",
    "detail::Thing result();",
    "inline auto deduced() { return detail::Thing{}; }",
    "void defaulted(int = detail::limit);",
    "template <int = detail::limit> struct Defaulted;",
    "template <detail::Fit T> void constrained(T);",
    "template <class T> void required(T) requires detail::Fit<T> {}",
    "void abbreviated(detail::Fit auto) {}",
    "using Alias = detail::Thing;",
    "using detail::Thing;",
    "struct Derived : detail::Thing {};",
    "struct Member { detail::Thing thing; };",
    "struct Made { Made(detail::Thing) : x(0) {} int x; };",
    "class Renamed { using Own = detail::Thing; public: void take(Own); };",
    "class Friendly { friend void take(Friendly, detail::Thing) {} };",
]
ALLOWED = """class Closed : detail::Thing {
    detail::Thing thing;
    friend detail::Thing;
  public:
    using Tagged = Open<detail::Thing>;
    using Computed = typename detail::Trait<int>::Type;
    static constexpr int limit = detail::limit;
    Closed() : thing(detail::Thing{}) { detail::Thing local; }
};"""


class Signatures(Case):
    def test_the_library(self) -> None:
        headers = sorted([*INCLUDE.glob("*/*.hpp"), *INCLUDE.glob("*/*/*.hpp")])
        found = Program("".join(f'#include "{header}"\n' for header in headers)).offenders()
        self.assertFalse(found, "\n".join(sorted(found)))

    def test_each_kind_is_found(self) -> None:
        lines = "".join(f'#line 1 "{i}"\n{line}\n' for i, line in enumerate([*OFFENDING, ALLOWED]))
        found = Program(f"namespace ringfence {{\n{DETAILS}{lines}}}").offenders()
        self.assertEqual({int(f.split(":")[0]) for f in found}, set(range(len(OFFENDING))), found)


main()
