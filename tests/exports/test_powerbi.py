"""All that can be checked of a Power BI project without Power BI."""

import itertools
import json
import random
import re

import jsonschema
import polars as pl
import pytest
import referencing

import pokertables
from exports.pbip import Project, fields
from helpers import outside
from pokertables import Deck
from pokertables.exports.powerbi.model import relationships
from pokertables.models import catalog
from pokertables.played.statistics import OF_HAND, OF_STREET

PREFIX = "https://developer.microsoft.com/json-schemas/"


@pytest.fixture(scope="module")
def standard(powerbi_folder):
    return Project(powerbi_folder)


@pytest.fixture(scope="module", params=["standard", "played", "wild"])
def project(request, tmp_path_factory):
    if request.param == "standard":
        return request.getfixturevalue("standard")
    if request.param == "played":
        return Project(request.getfixturevalue("my_powerbi_folder"))
    pokertables.export("powerbi", folder := tmp_path_factory.mktemp("wild"), deck=Deck(wild=2))
    return Project(folder)


def test_microsofts_schemas(project):
    root = outside("powerbi-schemas")

    def retrieve(address):
        schema = json.loads((root / address.removeprefix(PREFIX)).read_text(encoding="utf-8-sig"))
        return referencing.Resource.from_contents(schema)

    paths = [
        p
        for p in project.folder.rglob("*")
        if p.name == ".platform" or p.suffix in (".json", ".pbip", ".pbir", ".pbism")
    ]
    paths.remove(project.folder / "pokertables.export.json")
    paths.remove(project.folder / "Poker.Report/StaticResources/RegisteredResources/Poker.json")
    assert len(paths) >= 11
    for path in paths:
        content = json.loads(path.read_bytes().decode("utf-8"))
        registry = referencing.Registry(retrieve=retrieve)
        jsonschema.Draft7Validator({"$ref": content["$schema"]}, registry=registry).validate(
            content
        )


def test_every_field_resolves(project):
    columns = {f"{table}.{name}" for table, names in project.columns.items() for name in names}
    measures = {f"{table}.{name}" for name, table in project.homes.items()}
    assert set() < set(fields(project.visuals)) <= columns
    assert set() < set(fields(project.visuals, "Measure")) <= measures
    assert {v["visual"]["visualType"] for v in project.visuals} <= {
        "clusteredBarChart",
        "lineChart",
        "pivotTable",
        "slicer",
        "cardVisual",
        "textbox",
    }
    for dax in project.measures.values():
        assert dax.count("(") == dax.count(")")
        for table, member in re.findall(r"(\w*)\[(.+?)\]", dax):
            assert member in (project.columns[table] if table else project.measures)
        assert (
            set(re.findall(r"(?:COUNTROWS|REMOVEFILTERS|ISFILTERED|SUMX)\((\w+)[,)]", dax))
            <= project.tables.keys()
        )
        assert not set(re.findall(r"VAR (\w+)", dax)) & project.tables.keys()


def test_no_measure_is_named_like_another_or_a_column_of_its_table(project):
    """Power BI ignores case."""
    assert len({name.lower() for name in project.measures}) == len(project.measures)
    for name, table in project.homes.items():
        assert name.lower() not in map(str.lower, project.columns[table])


def setting(visual, group, name):
    [settings] = visual["objects"][group]
    return settings["properties"][name]["expr"]["Literal"]["Value"]


def test_the_visuals_follow_microsofts_guidance(project):
    for placed in project.visuals:
        visual = placed["visual"]
        if visual["visualType"] == "slicer" and setting(visual, "data", "mode") == "'Basic'":
            assert setting(visual, "general", "responsive") == "true"
        if visual["visualType"] == "cardVisual":
            frame = {"objects": visual["visualContainerObjects"]}
            has_title = setting(frame, "title", "show") == "true"
            assert placed["position"]["height"] >= (129 if has_title else 108)
            assert setting(visual, "value", "labelDisplayUnits") == "1D"


def test_no_visual_covers_another(project):
    def overlap(a, b, start, length):
        return a[start] < b[start] + b[length] and b[start] < a[start] + a[length]

    for page in project.pages.values():
        for a, b in itertools.combinations((visual["position"] for visual in page), 2):
            assert not (overlap(a, b, "x", "width") and overlap(a, b, "y", "height")), (a, b)


def test_the_model_matches_its_data(project):
    assert (
        set(re.findall(r"ref table (\w+)", (project.model / "model.tmdl").read_text()))
        == project.tables.keys()
    )
    for table, columns in project.columns.items():
        assert f'DataFolder & "/{table}.parquet"' in project.tables[table]
        assert list(columns) == list(
            pl.read_parquet_schema(project.folder / f"data/{table}.parquet")
        )
    assert "sortByColumn: HandOrder" in project.columns["Hands"]["Hand"]


def test_relationships_are_unambiguous_with_a_unique_one_side(project):
    assert len({(many, column) for _, many, column, *_ in project.links}) == len(project.links)
    for _, many, column, one, key in project.links:
        keys = project.scan(one).select(key)
        strays = project.scan(many).select(column).unique().drop_nulls()
        assert keys.select(pl.col(key).n_unique() == pl.len()).collect().item()
        assert strays.join(keys, left_on=column, right_on=key, how="anti").collect().is_empty()

    def filtered_by(table):
        return [
            each
            for many, one in project.active
            if one == table
            for each in (many, *filtered_by(many))
        ]

    for table in project.tables:
        assert len(filtered_by(table)) == len(set(filtered_by(table)))
    assert {
        "Five",
        "Seven",
        "Five_Full",
        "FiveExp_Full",
        "HoleCardOdds",
        "FlopHands",
    } & project.tables.keys() <= set(filtered_by("Hands"))


def test_the_measures_relationships_are_active_for_any_tables_in_any_order():
    needed = {
        *((many, "Hands") for many in ("Five", "Seven", "HoleCardOdds")),
        *(("FiveExp_Full", one) for one in ("Five_Full", "Cards")),
        ("Five_Full", "Five"),
        ("HoleCardOdds", "HoleCards"),
        *(("FlopHands", one) for one in ("Flops", "HoleCards", "Hands")),
    }
    tables, chance = list(catalog.TABLES.values()), random.Random(1)
    for _ in range(200):
        links = relationships(chance.sample(tables, chance.randint(2, len(tables))))
        assert not needed & {(k.many.name, k.one.name) for k in links if not k.is_active}


def test_named_tables_bring_those_that_their_pages_need(tmp_path):
    listed = pokertables.export("powerbi", tmp_path, "Seven,HoleCardOdds")
    assert set(listed["TableName"]) == {"Five", "Seven", "Hands", "HoleCardOdds", "HoleCards"}
    assert ("Five", "Hands") in Project(tmp_path).active
    assert (tmp_path / "Poker.Report/definition/pages/HoleCards").is_dir()


def test_the_other_games_tables_come_with_their_meanings_and_relationships(tmp_path):
    pokertables.export("powerbi", tmp_path, "OmahaHoleCardOdds,FiveLows,Six,Holdings")
    project = Project(tmp_path)
    assert set(project.active) >= {
        ("OmahaHoleCardOdds", "OmahaHoleCards"),
        ("OmahaHoleCardOdds", "Hands"),
        ("FiveLows", "Five"),
        ("Six", "Hands"),
        ("Holdings", "HoleCards"),
    }
    assert "dataType: boolean" in project.columns["FiveLows"]["IsEightOrBetter"]
    for name, meaning in pokertables.tables("FiveLows").select("ColumnName", "Meaning").rows():
        assert f"/// {meaning}\n\tcolumn {name}\n" in project.tables["FiveLows"]


def test_the_slicers_of_holdem_do_not_filter_each_other(standard):
    slicers = {field.partition(".")[0] for field in standard.slicers("HoldemSlicer")}
    assert len(slicers) == 4 and not slicers & {table for link in standard.active for table in link}


def test_hand_is_hidden_only_where_hands_gives_the_same_category(tmp_path):
    short = Deck(short_deck=True)
    pokertables.export("powerbi", tmp_path, "SevenM,FiveFits,Five_Full,UniqueHands", deck=short)
    project = Project(tmp_path)
    data = {table: pl.read_parquet(tmp_path / f"data/{table}.parquet") for table in project.tables}
    hidden = set()
    for inactive, many, column, one, key in project.links:
        if not inactive and "Hand" in data[one] and column != "Hand":
            parents = data[many].join(data[one], left_on=column, right_on=key)
            is_same = (parents["Hand"] == parents["Hand_right"]).all()
            assert ("isHidden" in project.columns[many]["Hand"]) == is_same, many
            hidden |= {many} if is_same else set()
    assert hidden == {"Five_Full", "UniqueHands"}


def test_nothing_misleading_is_summed(standard):
    summed = {
        (t, c)
        for t, columns in standard.columns.items()
        for c, text in columns.items()
        if "summarizeBy: none" not in text
    }
    assert {column for _, column in summed} <= {
        "FiveEquiv",
        "SevenEquiv",
        "Combinations",
        "Pairings",
        "Copies",
        "Deals",
        "FlopEquiv",
        "FlopHandEquiv",
    }


def test_a_sorted_column_has_one_place_for_each_value(project):
    for table, columns in project.columns.items():
        for column, text in columns.items():
            for order in re.findall(r"sortByColumn: (\w+)", text):
                data = project.scan(table).collect()
                assert data.n_unique([column, order]) == data[column].n_unique()


def test_the_pages_and_the_data_folder(standard):
    pages = json.loads(next(standard.folder.rglob("pages.json")).read_text())["pageOrder"]
    assert pages == ["HandFrequencies", "HoleCards", "FiveCardSlicer", "HoldemSlicer", "Flops"]
    assert {("FiveExp_Full", "Cards"), ("HoleCardOdds", "HoleCards")} <= set(standard.active)
    assert "isHidden" in standard.columns["FiveExp_Full"]["Card"]
    assert "Zoë's #(#)(report)" in (standard.model / "expressions.tmdl").read_text(encoding="utf-8")


def test_players_are_related_by_number_and_named_apart(my_powerbi_folder):
    project = Project(my_powerbi_folder)
    players = project.scan("PlayedPlayers").collect()
    assert {"Bob", "bob", "=1+1"} <= set(players["Player"])
    assert players["PlayerName"].str.to_lowercase().is_unique().all()
    assert players.filter(Site="GGPoker")["Player"].to_list() == ["Hero"]  # The rest are made up.
    for table in ("PlayedSeats", "PlayedActions", "PlayerStats"):
        assert ("", table, "PlayerId", "PlayedPlayers", "PlayerId") in project.links
        assert "isHidden" in project.columns[table]["Player"]
        rows = project.scan(table).collect().join(players, on="PlayerId")
        assert rows.height and rows["Player"].equals(rows["Player_right"])
    seats = project.scan("PlayedSeats").collect()
    assert seats["PlayerId"].is_null().equals(seats["IsAnonymous"])
    streets = project.scan("PlayedStreets").collect().join(seats, on="SeatId", how="left")
    assert all(streets[key].equals(streets[f"{key}_right"]) for key in ("HandKey", "Player"))
    assert ("PlayedStreets", "PlayedSeats") in project.active


def test_the_pages_of_played_hands(my_powerbi_folder):
    project = Project(my_powerbi_folder)
    for page in ("MyHands", "MyStatistics", "MyTournaments"):
        columns = {field.partition(".")[2] for field in project.slicers(page)}
        assert columns - {"PlayerName"} == {"Site", "Game", "Currency", "Stake", "PlayedOn"}
        assert all(
            f"\"'{usual}'\"" in json.dumps(project.pages[page]) for usual in ("holdem", "USD")
        )
    shown = set(fields(project.pages["MyStatistics"], "Measure"))
    assert len(shown) == 2 * len([*OF_HAND, *OF_STREET]) + 1
    assert "dataType: decimal" in project.columns["PlayedSeats"]["Net"]
    for table in ("PlayedHands", "PlayedSeats", "PlayedActions", "PlayerStats"):
        assert all("summarizeBy: none" in text for text in project.columns[table].values())
