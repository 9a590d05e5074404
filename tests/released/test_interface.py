"""All that version 1 offered is still there, with the same types. More may be added."""

import json

import pytest

from helpers import ROOT
from released import interface

PIN = json.loads((ROOT / "tests" / "released" / "v1" / "interface.json").read_text())


def lost(pinned, today):
    """What has gone or changed."""
    return [
        (owner, name, was, today.get(owner, {}).get(name))
        for owner, members in pinned.items()
        for name, was in members.items()
        if today.get(owner, {}).get(name) != was
    ] + sorted(pinned.keys() - today.keys())


def test_a_loss_is_noticed():
    pinned = {"f": {"a": "int", "b": "text"}, "g": {}}
    assert lost(pinned, {"f": {"a": "text", "c": "int"}}) == [
        ("f", "a", "int", "text"),
        ("f", "b", "text", None),
        "g",
    ]


def test_functions():
    today = interface.functions()
    assert lost(PIN["functions"], today) == []
    for name, pinned in PIN["functions"].items():
        added = [how for argument, how in today[name].items() if argument not in pinned]
        assert not any(how.startswith("required") for how in added), name


def test_commands():
    assert lost(PIN["commands"], interface.command_line()) == []


def test_macros():
    connection, today = interface.macros()
    assert lost(PIN["macros"], today) == []
    types = {name: interface.macro_types(connection, name) for name in PIN["macro results"]}
    assert lost(PIN["macro results"], types) == []


def test_tables():
    today = interface.tables()
    assert lost(PIN["tables"], today) == []
    for name, columns in PIN["tables"].items():
        assert list(today[name])[: len(columns)] == list(columns), name


@pytest.mark.parametrize("name", PIN["results"])
def test_results(name):
    assert list(interface.result_types(name).items()) == list(PIN["results"][name].items())
