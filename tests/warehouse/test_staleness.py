"""An edit to anything that a build can reach makes the tables stale, and no other edit does."""

import os
import shutil
import subprocess
import sys

import pytest

import pokertables
from helpers import ROOT
from pokertables import Deck
from pokertables.models import catalog
from pokertables.warehouse import fingerprint, sqlfiles

FAMILY = """
import polars as pl
from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Table

def ranks(deck):
    return pl.DataFrame({"Rank": range(2, 15)})

TABLES = [Table("Ranks", "A rank.", glossary()("Rank"), rows=ranks)]
"""


@pytest.fixture
def copy(tmp_path):
    """The project's code, to edit."""
    for folder in ("pipeline", "sql"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    return tmp_path


def test_which_edits_make_a_table_stale(copy, monkeypatch):
    monkeypatch.setattr(sqlfiles, "PACKAGE", copy / "pipeline/pokertables")
    monkeypatch.setattr(sqlfiles, "ROOT", copy / "sql")
    monkeypatch.setattr(fingerprint, "build_hash", fingerprint.build_hash.__wrapped__)
    monkeypatch.setattr(fingerprint, "_digest", fingerprint._digest.__wrapped__)

    def is_noticed(file):
        before = fingerprint.fingerprint(catalog.TABLES["Seven"], Deck())
        (copy / file).parent.mkdir(exist_ok=True)
        with (copy / file).open("a") as edited:
            edited.write("1")
        return fingerprint.fingerprint(catalog.TABLES["Seven"], Deck()) != before

    wanted = {
        "pipeline/pokertables/models/seven.py": True,
        "pipeline/pokertables/cards/deck.py": True,
        "pipeline/pokertables/kernels/new/folder.py": True,
        "sql/macros/rules.sql": True,
        "sql/models/five/Five.sql": True,
        "sql/examples/median_hand.sql": False,
        "pipeline/pokertables/cli/options.py": False,
    }
    assert {file: is_noticed(file) for file in wanted} == wanted


def test_a_new_family_is_one_file_and_a_build_runs_only_what_is_hashed(copy):
    (copy / "pipeline/pokertables/models/extra.py").write_text(FAMILY)
    program = """
import sys
from pokertables.models import catalog
from pokertables.warehouse.folder import Folder
print(catalog.load(Folder.find("tables"), "Ranks").collect()["Rank"].sum())
print(*{name.split(".")[1] for name in sys.modules if name.startswith("pokertables.")})
"""
    environment = os.environ | {"PYTHONPATH": str(copy / "pipeline")}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=copy, env=environment)
    total, *imported = printed.decode().split()
    assert int(total) == sum(range(2, 15))
    hashed = {name.removesuffix(".py") for name in fingerprint.BUILD_SOURCE}
    assert set(imported) - hashed == {"atomic", "errors", "progress", "styles"}


def test_another_release_of_an_engine_leaves_the_tables_fresh(tables_folder):
    pokertables.build()
    program = """
import duckdb, polars
duckdb.__version__ = polars.__version__ = "2.99.1"
import pokertables
print(pokertables.tables().row(0)[1])
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"built"]
