"""A hash of the Python that a function can reach in this package, read from the source.

Comments, docstrings, layout and what a `raise` says are left out: they decide no rows.
"""

import ast
import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import platformdirs

from pokertables.atomic import replacing
from pokertables.errors import PokerError
from pokertables.warehouse.sqlfiles import PACKAGE


@cache
def digest(function: Callable[..., object]) -> str:
    """Parsing is slow, so the answer is cached until any source file changes."""
    name = f"{function.__module__}.{function.__qualname__}"
    if "<" in name:
        raise TypeError(f"{name} must be a named function at the top of its module")
    cached = platformdirs.user_cache_path("pokertables", appauthor=False)
    kept = cached / "builders" / _source_version() / name
    with suppress(OSError):
        return kept.read_bytes().hex()
    found = hashlib.sha256("\n".join(sorted(_reached(name))).encode()).digest()
    with suppress(OSError, PokerError), replacing(kept) as path:
        path.write_bytes(found)
    return found.hex()


@cache
def _sources() -> dict[str, tuple[str, bytes]]:
    """By its dotted name: each module's package and source. Every command waits for this."""
    sources = {}
    for folder, subfolders, files in os.walk(PACKAGE):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "_sql"})
        package = ".".join(Path(folder).relative_to(PACKAGE.parent).parts)
        for file in sorted(file for file in files if file.endswith(".py")):
            name = f"{package}.{file[:-3]}".removesuffix(".__init__")
            sources[name] = package, Path(folder, file).read_bytes()
    return sources


@cache
def _source_version() -> str:
    return hashlib.sha256(b"\0".join(source for _, source in _sources().values())).hexdigest()[:16]


def _reached(start: str) -> set[str]:
    """A method is reached when its class is, and some reached code has its name after a dot."""
    code, attributes, seen, waiting = set[str](), set[str](), set[str](), {start}
    methods: list[tuple[str, str]] = []
    while waiting:
        seen.add(name := waiting.pop())
        module = name
        while module and module not in _sources():
            module = module.rpartition(".")[0]
        if not module:  # Another package's.
            code.add(name)
            continue
        definitions, imports = _parsed(module)
        head, dot, rest = name[len(module) + 1 :].partition(".")
        waiting |= {f"{imported}{dot}{rest}" for imported in imports.get(head, ())}
        for key in definitions.keys() & {head, ""} if head else definitions:
            text, names, after_dots = _summary(module, key)
            code.add(text)
            waiting |= {f"{module}.{used}" for used in names}
            attributes |= after_dots
            methods += [(f"{module}.{m}", m) for m in definitions if m.startswith(f"{key}:")]
        waiting |= {method for method, key in methods if key.partition(":")[2] in attributes}
        waiting -= seen
    return code


@cache
def _summary(module: str, key: str) -> tuple[str, set[str], set[str]]:
    """A definition's text, the names that it uses, and those that follow a dot."""
    tree = ast.Module(_parsed(module)[0][key], [])
    after_dots = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return f"{key} {ast.unparse(tree)}", set(_names_in(tree)), after_dots


def _names_in(node: ast.AST) -> Iterator[str]:
    """The plain and dotted names."""
    root = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        yield ast.unparse(node)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _names_in(child)


class _Bare(ast.NodeTransformer):
    """Drops docstrings and messages, and notes what each imported name stands for."""

    def __init__(self, package: str) -> None:
        self.package, self.imports = package, defaultdict[str, set[str]](set)

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return ast.Raise()

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = alias.name.partition(".")[0]
            self.imports[alias.asname or top].add(alias.name if alias.asname else top)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        source = resolve_name("." * node.level + (node.module or ""), self.package)
        for alias in node.names:
            self.imports[alias.asname or alias.name].add(f"{source}.{alias.name}")


@cache
def _parsed(module: str) -> tuple[dict[str, list[ast.stmt]], dict[str, set[str]]]:
    """The statements behind each name and each `Class:method`, and the imports, lazy ones too.

    A statement that defines no name may change any, so it is filed under "", and always counts.
    """
    package, source = _sources()[module]
    bare = _Bare(package)
    definitions = defaultdict[str, list[ast.stmt]](list)
    for statement in bare.visit(ast.parse(source)).body:
        match statement:
            case ast.ClassDef(name=name):
                for member in list(statement.body):
                    if isinstance(member, ast.FunctionDef) and not member.name.startswith("__"):
                        definitions[f"{name}:{member.name}"].append(member)
                        statement.body.remove(member)
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                pass
            case _:
                name = ""
        definitions[name].append(statement)
    return definitions, bare.imports
