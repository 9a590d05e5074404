"""An edit makes stale the tables whose rows it can change, and no others."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT
from pokertables import Deck
from pokertables.models import catalog
from pokertables.warehouse.fingerprint import fingerprint
from pokertables.warehouse.table import Table

FINGERPRINTS = """
import json
from pokertables import Deck
from pokertables.models import catalog
from pokertables.warehouse.fingerprint import fingerprint
print(json.dumps({name: fingerprint(table, Deck()) for name, table in catalog.TABLES.items()}))
"""
TODAY = {name: fingerprint(table, Deck()) for name, table in catalog.TABLES.items()}
FAMILY = """
import polars as pl
from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Table

def ranks(deck):
    from ..kernels.deep import limits

    return pl.DataFrame({"Rank": range(2, limits.Limits().top())})

TABLES = [Table("Ranks", "A rank.", glossary()("Rank"), key=("Rank",), rows=ranks)]
"""
LIMITS = """
TOPS = {}
TOPS["ace"] = 15

class Limits:
    def top(self):
        return TOPS["ace"]

    def unused(self):
        return 1
"""


class Copy:
    """The project's code, to edit."""

    def __init__(self, root):
        self.root, self.package = root, root / "pipeline" / "pokertables"
        for folder in ("pipeline", "sql"):
            shutil.copytree(ROOT / folder, root / folder)

    def edit(self, file, old, new):
        path = (self.root if file.endswith(".sql") else self.package) / file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def run(self, code):
        environment = os.environ | {"PYTHONPATH": str(self.package.parent)}
        return json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment))

    def stale(self, since=TODAY):
        return {name for name, now in self.run(FINGERPRINTS).items() if now != since[name]}


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Copy(tmp_path)


def test_a_builder_makes_its_table_stale_and_those_that_read_it(copy):
    copy.edit("models/seven.py", "spelled_hands(deck, 7)", "spelled_hands(deck, 7).head(9)")
    assert copy.stale() == {"Seven", "Seven_Full", "HandCounts"}


def test_a_macro_makes_stale_the_tables_that_call_it(copy):
    copy.edit("sql/macros/features.sql", "R3 != R4 then R4", "R3 != R4 then R5")
    assert copy.stale() == {"SevenM", "Seven", "Seven_Full", "HandCounts"}


def test_words_for_people_make_nothing_stale(copy):
    copy.edit("cards/problems.py", "\n\ndef ", "\n\n# A comment.\ndef ")
    copy.edit("cards/problems.py", "is not a card", "is no card at all")
    copy.edit("cards/deck.py", "is not a rank", "is no rank at all")
    copy.edit("models/enumeration/reduced.py", "Every reduced hand", "Each reduced hand")
    copy.edit("models/seven.py", "A row of Seven.", "One row of Seven.")
    copy.edit("models/glossary.py", "The highest rank.", "The top rank.")
    copy.edit("sql/models/five/Five.sql", "-- Five: one row", "\n-- Five: it's a row")
    copy.edit("sql/macros/rules.sql", "    else MaxRank", "    -- No pair.\n    else   MaxRank")
    assert copy.stale() == set()


def test_a_new_family_is_one_file_and_reaches_lazily_into_a_subfolder(copy):
    (copy.package / "models" / "extra.py").write_text(FAMILY)
    (copy.package / "kernels" / "deep").mkdir()
    (copy.package / "kernels" / "deep" / "limits.py").write_text(LIMITS)
    built = f"pokertables.scan('Ranks', dir={str(copy.root)!r}).collect()['Rank'].to_list()"
    assert copy.run(f"import pokertables; print({built})") == list(range(2, 15))
    before = copy.run(FINGERPRINTS)
    copy.edit("kernels/deep/limits.py", "return 1", "return 2 + 2")
    assert copy.stale(before) == set()
    copy.edit("kernels/deep/limits.py", "= 15", "= 100")
    assert copy.stale(before) == {"Ranks"}


def test_a_cache_that_cannot_be_written_changes_no_fingerprint(copy):
    (copy.root / "cache").touch()
    assert copy.stale() == set()


def test_a_builder_without_a_name_is_refused():
    with pytest.raises(TypeError, match="must be a named function"):
        fingerprint(Table("T", "A row.", (), key=("K",), rows=lambda deck: []), Deck())
