"""All that can be checked of the Superset export without Superset."""

import sys
import zipfile
from types import SimpleNamespace

import duckdb
import pytest
import yaml

import pokertables
from helpers import refusal, run
from pokertables import Deck

SHORT = Deck(short_deck=True)


def read_zip(folder):
    assets = {"databases": [], "datasets": [], "charts": [], "dashboards": []}
    with zipfile.ZipFile(folder / "dashboard.zip") as archive:
        for name in set(archive.namelist()) - {"dashboard/metadata.yaml"}:
            assets[name.split("/")[1]].append(yaml.safe_load(archive.read(name)))
    return SimpleNamespace(**assets)


@pytest.fixture(scope="module")
def folder(my_superset_folder):
    return my_superset_folder


def test_the_database_is_the_file_beside_the_zip(folder):
    [database] = read_zip(folder).databases
    path = (folder / "poker.duckdb").as_posix()
    assert database["sqlalchemy_uri"] == f"duckdb:///{path}?access_mode=read_only"


def test_datasets_have_their_columns_and_their_metrics_are_weighted(folder):
    values = {}
    with duckdb.connect(folder / "poker.duckdb", read_only=True) as database:
        for dataset in read_zip(folder).datasets:
            rows = database.sql(dataset["sql"] or f"from {dataset['table_name']}")
            assert rows.columns == [column["column_name"] for column in dataset["columns"]]
            for metric in dataset["metrics"]:
                assert "count(" not in metric["expression"] or dataset["table_name"][:2] == "My"
                [[values[dataset["table_name"], metric["metric_name"]]]] = rows.query(
                    "dataset", f"select {metric['expression']} from dataset"
                ).fetchall()
    assert values["Five", "Sum of FiveEquiv"] == 2_598_960
    assert values["HandFrequencies", "Seven cards: hands"] == 133_784_560
    assert values["FlopHits", "Sum of FlopHandEquiv"] == 25_989_600
    assert values["StartingHands", "Mean Equity"] == pytest.approx(0.5)


def test_charts_and_filters_name_what_is_there(folder):
    assets = read_zip(folder)
    fields = {
        dataset["uuid"]: {column["column_name"] for column in dataset["columns"]}
        | {metric["metric_name"] for metric in dataset["metrics"]}
        for dataset in assets.datasets
    }
    for chart in assets.charts:
        [query] = yaml.safe_load(chart["query_context"])["queries"]
        assert {*query["columns"], *query["metrics"]} <= fields[chart["dataset_uuid"]]
    [dashboard] = assets.dashboards
    placed = [
        node["meta"]["uuid"] for name, node in dashboard["position"].items() if "CHART" in name
    ]
    assert (
        sorted(placed) == sorted(chart["uuid"] for chart in assets.charts)
        and len(placed) == 6 + 12 + 5 + 8
    )
    targets = [each["targets"][0] for each in dashboard["metadata"]["native_filter_configuration"]]
    assert len(targets) == 6 + 5 + 5
    targets = [target for target in targets if target]  # A date's names no column.
    assert all(target["column"]["name"] in fields[target["datasetUuid"]] for target in targets)


def first_picks(folder):
    filters = read_zip(folder).dashboards[0]["metadata"]["native_filter_configuration"]
    states = {each["id"]: each["defaultDataMask"]["filterState"] for each in filters}
    return {name.partition("-")[2]: state["value"] for name, state in states.items() if state}


def test_it_opens_on_the_heroes_in_their_usual_game_and_currency(folder):
    picks = first_picks(folder)
    players = set(picks.pop("MySeats-PlayerName"))
    assert {"Ada (PokerStars)", "Hero (GGPoker)"} <= players and "Bob (PokerStars)" not in players
    assert picks == {
        f"{dataset}-{column}": [value]
        for dataset in ("MySeats", "MyTournaments")
        for column, value in [("Game", "holdem"), ("Currency", "USD")]
    }


def test_named_tables_bring_those_of_the_first_chart(tmp_path):
    listed = pokertables.export("superset", tmp_path, "Five", deck=SHORT)
    assert listed["TableName"].to_list() == ["Five", "HandCounts", "Hands"]
    assets = read_zip(tmp_path)
    assert len(assets.charts) == 1
    assert "Five (short-deck)" in [dataset["table_name"] for dataset in assets.datasets]
    assert assets.dashboards[0]["metadata"]["native_filter_configuration"] == []


def test_an_edited_zip_or_database_is_not_replaced(tmp_path):
    export = ["export", "superset", tmp_path, "--short-deck"]
    run(*export, "--tables", "Hands")
    (tmp_path / "mine.txt").write_text("mine")
    assert "--force" in refusal(*export)
    assert run(*export, "--tables", "Cards", "--force").exit_code == 0
    (tmp_path / "dashboard.zip").write_text("edited")
    assert "use --data-only" in refusal(*export, "--tables", "Hands", "--force")
    (tmp_path / "poker.duckdb").unlink()
    assert "Cards" in run(*export, "--data-only").stdout and (tmp_path / "poker.duckdb").exists()
    (tmp_path / "poker.duckdb.wal").write_text("an edit that DuckDB has only logged")
    assert "poker.duckdb was not written" in refusal(*export, "--data-only")
    assert [(tmp_path / name).read_text() for name in ("mine.txt", "dashboard.zip")] == [
        "mine",
        "edited",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_path_that_no_uri_can_name_is_reported(tmp_path):
    said = run("export", "superset", tmp_path / "why?", "--tables", "Hands", "--short-deck").stderr
    assert "Superset cannot open a path with ?" in " ".join(said.split())
    assert read_zip(tmp_path / "why?").databases[0]["sqlalchemy_uri"].count("?") == 1
