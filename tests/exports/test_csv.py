"""An exported CSV loads, with the right values, by the defaults of the usual readers."""

import duckdb
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pokertables
from pokertables import Deck
from pokertables.exports import csv

BY_NAME = "Holdings,RangeTerms,Flops,Labels,FiveLows,LowLookup,Six,OmahaHoleCards,OmahaHoleCardOdds"
READERS = {
    "Polars": pl.read_csv,
    "pandas": lambda path: pl.from_pandas(pd.read_csv(path)),
    "DuckDB": lambda path: duckdb.connect().read_csv(str(path)).pl(),
}


def assert_holds(found, table):
    """Text stays text, and a number a number: pandas holds whole numbers with gaps as floats."""
    assert found.columns == table.columns
    assert [t.is_numeric() for t in found.dtypes] == [t.is_numeric() for t in table.dtypes]
    exact = [name for name, dtype in table.schema.items() if not dtype.is_float()]
    assert_frame_equal(found.cast(table.schema).sort(exact), table.sort(exact), rel_tol=1e-12)


@pytest.mark.parametrize(
    ("deck", "tables"),
    [(Deck(), None), (Deck(), BY_NAME), (Deck(wild=2), "Five,SuitPatterns,FiveFits")],
)
def test_every_table_loads(tmp_path, deck, tables):
    names = pokertables.export("csv", tmp_path, tables, deck=deck)["TableName"]
    for name in names:
        table = pokertables.scan(name, deck=deck).collect()
        for read in READERS.values():
            assert_holds(read(tmp_path / f"{name}.csv"), table)
    for read in READERS.values():
        assert set(read(tmp_path / "DataDictionary.csv")["TableName"]) == set(names)


def test_no_label_is_read_as_missing(tmp_path, bundle_of):
    table = pokertables.scan("FlopHands").head(30_000)
    csv.write(bundle_of(FlopHands=table), tmp_path)
    for read in READERS.values():
        assert_holds(read(tmp_path / "FlopHands.csv"), table.collect())


def test_a_row_that_tells_a_type_moves_up_from_any_batch(tmp_path, bundle_of, monkeypatch):
    """Quoting would not do: each reader takes "22" for a number, quotes and all."""
    monkeypatch.setattr("pokertables.exports.bundle._ROWS_AT_A_TIME", 70)
    classes = pokertables.scan("HoleCards").collect()
    table = pl.concat([classes.filter(Class="22")] * 200 + [classes])
    table.head(200).write_csv(quoted := tmp_path / "quoted.csv", quote_style="non_numeric")
    csv.write(bundle_of(HoleCards=table.lazy()), tmp_path)
    for read in READERS.values():
        assert read(quoted)["Class"].dtype.is_numeric()
        assert_holds(read(tmp_path / "HoleCards.csv"), table)
