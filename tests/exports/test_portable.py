"""The one portable query, in DuckDB and in Spark, against `score`; and played hands in Spark."""

import duckdb
import polars as pl
import pytest

import dealer
import pokertables
from helpers import SAMPLES
from pokertables.played import schema

RESULTS = ["Hand", "Strength", "Score", "Description"]
ODD = ["ah,kh,qh,jh,10h", "AhKhQhJhTh2c", "Ah Kh", "", None]
BAD = [
    "Ah Ah 2c 3c 4c",
    "Ah Kh Qh Jh 1h",
    "Ah Kh Qh Jh Th 2",
    "Ah Kh Qh Jh Th 2z",
    "2c 3c 4c 5c 6c 7c 8c 9c",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    pokertables.export("parquet", folder, "RankLookup,FlushLookup")
    dealt = pokertables.simulate(30_000, 7, 1, raw=True)["Cards"]
    cards = pl.concat([dealt, dealt.str.head(17), dealt.str.head(14), pl.Series(ODD + BAD)])
    cards.to_frame().with_columns(Id=pl.int_range(pl.len())).write_parquet(
        folder / "dealt_hands.parquet"
    )
    return folder


def check(found, folder):
    wanted = pokertables.score(folder / "dealt_hands.parquet", "Cards", strict=False)
    found = found.sort("Id")
    assert found.select(RESULTS).rows() == wanted.select(RESULTS).rows()
    assert found.filter(pl.col("Problem").is_not_null())["Cards"].to_list() == BAD


def test_in_duckdb(folder):
    connection = duckdb.connect()
    for path in folder.glob("*.parquet"):
        connection.read_parquet(str(path)).create_view(path.stem)
    check(connection.sql((folder / "score_hands.sql").read_text()).pl(), folder)


@pytest.fixture
def spark(monkeypatch):
    from pyspark.sql import SparkSession

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as session:
        yield session


@pytest.mark.spark
def test_in_spark(folder, spark):
    for path in folder.glob("*.parquet"):
        spark.read.parquet(str(path)).createOrReplaceTempView(path.stem)
    check(pl.DataFrame(spark.sql((folder / "score_hands.sql").read_text()).toArrow()), folder)


@pytest.mark.spark
def test_spark_reads_the_played_hands(spark, tmp_path, monkeypatch):
    """From parts that DuckDB wrote, and parts that Polars wrote again without a replaced hand."""
    monkeypatch.setattr("pokertables.played.drafting._SMALL_PART_BYTES", 0)
    hands = dealer.hands(60, wild=True)
    for text in ("\n".join(hands[:30])[:-400], "\n".join(hands[20:])):
        (tmp_path / "hands.txt").write_text(text, "utf-8")
        pokertables.load(tmp_path / "hands.txt", SAMPLES / "histories", played=tmp_path / "store")
    assert pokertables.scan("PlayedHands", played=tmp_path / "store").collect().height == 64
    for name, table in schema.TABLES.items():
        theirs = pl.DataFrame(spark.read.parquet(str(tmp_path / "store/tables" / name)).toArrow())
        ours = pokertables.scan(name, played=tmp_path / "store").collect()
        assert theirs.sort(table.key).equals(ours.sort(table.key)), name
    for name, statistic in [("PlayedSeats", "Vpip"), ("PlayedStreets", "CBet")]:
        query = f"select avg({statistic}), count({statistic}) from {name}"
        spark.read.parquet(str(tmp_path / "store/tables" / name)).createOrReplaceTempView(name)
        ours = pokertables.sql(query, played=tmp_path / "store").row(0)
        assert tuple(spark.sql(query).first()) == pytest.approx(ours)
        assert 0 < ours[0] < 1
