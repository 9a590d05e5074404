"""Where an export may land, and what it may replace."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import pokertables
from helpers import refusal, run, snapshot
from pokertables.exports.bundle import Bundle
from pokertables.exports.export import TARGETS
from pokertables.warehouse import runner

ODD_NAME = "is it [1]" if sys.platform == "win32" else "is it? [1]"


def test_replacing_a_folder(tmp_path):
    export = ["export", "csv", tmp_path, "--tables"]
    assert run(*export, "Hands,Cards").exit_code == 0
    (tmp_path / "mine.txt").write_text("mine")
    assert "--force" in refusal(*export, "Hands")
    assert run(*export, "Hands,HandCounts", "--force").exit_code == 0
    assert {p.stem for p in tmp_path.glob("*.*")} == {
        "Hands",
        "HandCounts",
        "DataDictionary",
        "mine",
        "pokertables.export",
    }
    (tmp_path / "Hands.csv").write_text("edited")
    (tmp_path / "Cards.csv").write_text("mine too")
    before = snapshot(tmp_path)
    assert "Hands.csv was not written by pokertables, or has been edited" in refusal(
        *export, "Hands", "--force"
    )
    assert "has been edited" in refusal(*export, "HandCounts", "--force")
    assert "Cards.csv was not written" in refusal(*export, "Cards", "--force")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("kind", ["xlsx", "duckdb"])
def test_replacing_a_file(tmp_path, kind):
    path = tmp_path / f"poker.{kind}"
    export = ["export", kind, path, "--tables", "Hands"]
    assert run(*export).exit_code == 0
    assert "--force" in refusal(*export)
    assert run(*export, "--force", "--short-deck").exit_code == 0
    path.write_bytes(edited := path.read_bytes() + b"edited")
    assert "has been edited" in refusal(*export, "--force")
    assert path.read_bytes() == edited


@pytest.mark.parametrize(("kind", "dest"), [("csv", "new"), ("xlsx", "new.xlsx")])
@pytest.mark.parametrize(
    ("step", "cause"), [("Building", "already exists"), ("Writing", "another command is writing")]
)
def test_of_two_exports_started_together_one_is_refused(
    tmp_path, monkeypatch, kind, dest, step, cause
):
    """The rival runs from start to finish while the first is at this step."""
    outcomes = {}
    owner, name = (runner, "ensure") if step == "Building" else (Bundle, "each_table")
    usual = getattr(owner, name)

    def export(table):
        outcomes[table] = run("export", kind, tmp_path / dest, "--tables", table)

    def after_a_rival(*arguments):
        monkeypatch.setattr(owner, name, usual)
        export("Cards")
        return usual(*arguments)

    monkeypatch.setattr(owner, name, after_a_rival)
    export("Hands")
    made, refused = sorted(outcomes.values(), key=lambda outcome: outcome.exit_code)
    assert (made.exit_code, refused.exit_code) == (0, 2) and cause in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == [dest]


def test_odd_destinations(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("export", "xlsx", "~poker.xlsx", "--tables", "Hands").exit_code == 0
    assert "cannot write" in refusal("export", "csv", "x" * 300, "--tables", "Hands")


@pytest.mark.parametrize(
    ("kind", "dest", "file"), [("xlsx", "a.xlsx", ""), ("csv", "", "Hands.csv")]
)
def test_a_read_only_file_is_not_replaced(tmp_path, kind, dest, file):
    export = ["export", kind, tmp_path / dest, "--tables", "Hands", "--force"]
    run(*export)
    (tmp_path / dest / file).chmod(0o444)
    before = snapshot(tmp_path)
    assert "is read-only" in refusal(*export, "--short-deck")
    assert snapshot(tmp_path) == before


def test_a_failure_while_replacing_changes_nothing(tmp_path, monkeypatch):
    pokertables.export("csv", tmp_path / "out", "Hands,Cards")
    before, rename, calls = snapshot(tmp_path), Path.rename, []

    def fail_once(source, target):
        calls.append(source)
        if len(calls) == 4:
            raise PermissionError(13, "open in Excel")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", fail_once)
    assert "open in Excel" in refusal(
        "export", "csv", tmp_path / "out", "--tables", "HandCounts", "--force"
    )
    assert snapshot(tmp_path) == before


def test_data_only_keeps_an_edited_report(tmp_path):
    export = ["export", "powerbi", tmp_path, "--short-deck"]
    assert "needs an earlier powerbi export" in refusal(*export, "--data-only")
    run(*export)
    page = next(tmp_path.rglob("page.json"))
    page.write_text("edited")
    (tmp_path / "data/Five.parquet").unlink()
    assert "--data-only" in refusal(*export, "--force")
    assert "another deck: refresh it with --short-deck" in refusal(*export[:-1], "--data-only")
    assert run(*export, "--data-only").exit_code == 0
    assert page.read_text() == "edited" and (tmp_path / "data/Five.parquet").exists()
    assert "has been edited" in refusal(*export, "--force")


@pytest.mark.parametrize("kind", ["csv", "parquet", "superset"])
@pytest.mark.parametrize(
    ("older", "change"),
    [
        (
            pl.col("Hand").replace("Pair", "One Pair"),
            "HandCounts.Hand would lose One Pair and gain",
        ),
        (pl.col("Count") + 1, None),
    ],
)
def test_data_only_changes_figures_but_no_label(tmp_path, monkeypatch, kind, older, change):
    """An older release is played by an export of other rows."""
    path, export = tmp_path / "older.parquet", tmp_path / ODD_NAME
    pokertables.scan("HandCounts").with_columns(older).sink_parquet(path)
    target = TARGETS[kind]

    def write_older(bundle, staged):
        target.write(replace(bundle, files=bundle.files | {bundle.tables[0]: path}), staged)

    monkeypatch.setitem(TARGETS, kind, replace(target, write=write_older))
    pokertables.export(kind, export, "HandCounts")
    monkeypatch.setitem(TARGETS, kind, target)
    before = snapshot(export)
    if change:
        said = " ".join(refusal("export", kind, export, "--data-only").split())
        assert change in said and ("In Superset, delete" in said) == (kind == "superset")
    else:
        pokertables.export(kind, export, data_only=True)
    assert (snapshot(export) == before) == bool(change)


def test_data_only_says_when_a_copied_project_reads_another_folder(tmp_path):
    made, copied = tmp_path / "made", tmp_path / "copied"
    pokertables.export("powerbi", made, "HandCounts")
    shutil.copytree(made, copied)
    assert "DataFolder" not in run("export", "powerbi", made, "--data-only").stderr
    assert (
        f"DataFolder to {copied / 'data'}" in run("export", "powerbi", copied, "--data-only").stderr
    )


@pytest.mark.parametrize(
    ("kind", "dest", "listing"), [("xlsx", "a.xlsx", "a.xlsx"), ("csv", "out", "out/Hands.csv")]
)
def test_the_listing_never_lands_on_the_export(tmp_path, kind, dest, listing):
    assert "-o is for the list" in refusal(
        "export", kind, tmp_path / dest, "-o", tmp_path / listing
    )
    assert not any(tmp_path.iterdir())
