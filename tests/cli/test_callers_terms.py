"""What the command line can do, Python can; and each is advised in its own terms."""

import ast
import inspect
import re

import click
import pytest

import pokertables
from helpers import ROOT
from pokertables.cli import commands

PACKAGE = ROOT / "pipeline" / "pokertables"


def commands_and_functions(group=commands, module=pokertables):
    for name, command in group.commands.items():
        function = getattr(module, name.replace("-", "_"))
        if isinstance(command, click.Group):
            yield from commands_and_functions(command, function)
        else:
            yield command, function


def flags(command):
    options = (each for each in command.params if isinstance(each, click.Option))
    return [max(option.opts, key=len) for option in options if not option.hidden]


def documented_exceptions():
    """For each flag in the manual's table, the keywords that stand for it: perhaps none."""
    section = (
        (ROOT / "docs/usage.md").read_text("utf-8").split("\n## Python\n")[1].split("\n## ")[0]
    )
    return {
        flag: re.findall(r"`(\w+)=", python)
        for option, python in re.findall(r"(?m)^\|(.*?)\|(.*)\|$", section)
        for flag in re.findall(r"--\w[\w-]*", option)
    }


def test_every_option_has_its_keyword():
    exceptions, used = documented_exceptions(), set()
    for command, function in commands_and_functions():
        keywords = dict(inspect.signature(function).parameters)
        for shared in keywords.keys() & {"filters", "keywords"}:  # Declared once, as a TypedDict.
            keywords |= keywords[shared].annotation.__args__[0].__annotations__
        for flag in flags(command):
            if flag[2:].replace("-", "_") not in keywords:
                assert flag in exceptions, f"{command.name} {flag} has no keyword"
                assert set(exceptions[flag]) <= set(keywords), f"{command.name} {flag}"
                used.add(flag)
    assert used == set(exceptions)


def texts_for_any_caller(node):
    """The strings in some code, but for docstrings and what only the command line is told."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_for_a_command = isinstance(node, ast.keyword) and node.arg == "command"
    is_a_decks_options = isinstance(node, ast.FunctionDef) and node.name == "options"
    if not (is_docstring or is_for_a_command or is_a_decks_options):
        for child in ast.iter_child_nodes(node):
            yield from texts_for_any_caller(child)


@pytest.fixture
def flag():
    known = {flag for command, _ in commands_and_functions() for flag in flags(command)}
    return re.compile(rf"(?:{'|'.join(known)})\b")


def test_no_python_message_outside_the_command_line_names_a_flag(flag):
    offenders = [
        f"{path.relative_to(PACKAGE)}:{text.lineno}"
        for path in PACKAGE.rglob("*.py")
        # Output's options exist on the command line alone.
        if path.parent.name != "cli" and path != PACKAGE / "files/output.py"
        for text in texts_for_any_caller(ast.parse(path.read_text("utf-8")))
        if flag.search(text.value)
    ]
    assert offenders == []


def test_no_sql_message_names_a_flag(flag):
    code = {
        path: re.sub(r"-- .*", "", path.read_text("utf-8")) for path in ROOT.glob("sql/**/*.sql")
    }
    assert [path.name for path, text in code.items() if flag.search(text)] == []
