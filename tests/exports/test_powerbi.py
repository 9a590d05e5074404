"""All that can be checked of a Power BI project without Power BI."""

import json
import random
import re
from types import SimpleNamespace

import duckdb
import jsonschema
import polars as pl
import pytest
import referencing

import pokertables
from helpers import ROOT, expected, outside
from pokertables import Deck
from pokertables.exports.powerbi.measures import MEASURES
from pokertables.exports.powerbi.model import relationships
from pokertables.warehouse import catalog

SQL = ROOT / "tests" / "exports" / "measures"

PREFIX = "https://developer.microsoft.com/json-schemas/"


def read_project(folder):
    model = folder / "Poker.SemanticModel/definition"
    tables = {path.stem: path.read_text(encoding="utf-8") for path in (model / "tables").iterdir()}
    links = re.findall(
        r"relationship \w+\n(\tisActive: false\n)?"
        r"\tfromColumn: (\w+)\.(\w+)\n\ttoColumn: (\w+)\.(\w+)",
        (model / "relationships.tmdl").read_text(),
    )
    return SimpleNamespace(
        folder=folder,
        model=model,
        tables=tables,
        columns={
            t: dict(re.findall(r"\tcolumn (\w+)\n((?:\t\t.*\n)+)", text))
            for t, text in tables.items()
        },
        measures={
            t: dict(re.findall(r"\tmeasure '(.+)' =\n((?:\t\t\t.*\n)+)", text))
            for t, text in tables.items()
        },
        links=links,
        active=[(many, one) for inactive, many, _, one, _ in links if not inactive],
        visuals=[json.loads(path.read_text()) for path in folder.rglob("visual.json")],
    )


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("powerbi") / "Zoë's #(report)"
    pokertables.export("powerbi", folder)
    return read_project(folder)


@pytest.fixture(scope="module", params=["standard", "wild"])
def project(request, tmp_path_factory):
    if request.param == "standard":
        return request.getfixturevalue("standard")
    pokertables.export("powerbi", folder := tmp_path_factory.mktemp("wild"), deck=Deck(wild=2))
    return read_project(folder)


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
    assert len(paths) >= 11
    for path in paths:
        content = json.loads(path.read_bytes().decode("utf-8"))
        registry = referencing.Registry(retrieve=retrieve)
        jsonschema.Draft7Validator({"$ref": content["$schema"]}, registry=registry).validate(
            content
        )


def fields(part):
    if isinstance(part, dict):
        for kind in {"Column", "Measure"} & part.keys():
            yield kind, part[kind]["Expression"]["SourceRef"]["Entity"], part[kind]["Property"]
    for child in (
        part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    ):
        yield from fields(child)


def test_every_field_resolves(project):
    assert list(fields(project.visuals))
    for kind, table, name in fields(project.visuals):
        assert name in (project.columns if kind == "Column" else project.measures)[table]
    assert {v["visual"]["visualType"] for v in project.visuals} <= {
        "clusteredBarChart",
        "tableEx",
        "slicer",
        "card",
    }
    names = [name for measures in project.measures.values() for name in measures]
    assert len(set(names)) == len(names) and "Sum Five Equiv" in names
    for dax in (dax for measures in project.measures.values() for dax in measures.values()):
        assert dax.count("(") == dax.count(")")
        for table, member in re.findall(r"(\w*)\[(.+?)\]", dax):
            assert member in (project.columns[table] if table else names)
        assert (
            set(re.findall(r"(?:COUNTROWS|REMOVEFILTERS|ISFILTERED|SUMX)\((\w+)[,)]", dax))
            <= project.tables.keys()
        )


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
    for _, many, column, one, key in project.links:
        keys, values = (
            pl.read_parquet(project.folder / f"data/{t}.parquet", columns=[c])[c]
            for t, c in [(one, key), (many, column)]
        )
        assert keys.is_unique().all() and set(values.unique()) <= set(keys)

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
    } & project.tables.keys() <= set(filtered_by("Hands"))


def test_the_measures_relationships_are_active_for_any_tables_in_any_order():
    needed = {
        *((many, "Hands") for many in ("Five", "Seven", "HoleCardOdds")),
        *(("FiveExp_Full", one) for one in ("Five_Full", "Cards")),
        ("Five_Full", "Five"),
        ("HoleCardOdds", "HoleCards"),
    }
    tables, chance = list(catalog.TABLES.values()), random.Random(1)
    for _ in range(200):
        links = relationships(chance.sample(tables, chance.randint(2, len(tables))))
        assert not needed & {(k.many.name, k.one.name) for k in links if not k.is_active}


def test_named_tables_bring_those_that_their_pages_need(tmp_path):
    listed = pokertables.export("powerbi", tmp_path, "Seven,HoleCardOdds")
    assert set(listed["TableName"]) == {"Five", "Seven", "Hands", "HoleCardOdds", "HoleCards"}
    assert ("Five", "Hands") in read_project(tmp_path).active
    assert (tmp_path / "Poker.Report/definition/pages/HoleCards").is_dir()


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
    }


def test_a_sorted_column_has_one_place_for_each_value(standard):
    for table, columns in standard.columns.items():
        for column, text in columns.items():
            for order in re.findall(r"sortByColumn: (\w+)", text):
                data = pl.read_parquet(standard.folder / f"data/{table}.parquet")
                assert data.n_unique([column, order]) == data[column].n_unique()
    assert "isHidden" in standard.columns["FiveExp_Full"]["Card"]


def test_three_pages_and_the_data_folder(standard):
    pages = json.loads(next(standard.folder.rglob("pages.json")).read_text())["pageOrder"]
    assert pages == ["HandFrequencies", "HoleCards", "FiveCardSlicer"]
    assert {("FiveExp_Full", "Cards"), ("HoleCardOdds", "HoleCards")} <= set(standard.active)
    assert "Zoë's #(#)(report)" in (standard.model / "expressions.tmdl").read_text(encoding="utf-8")


def shares(counts):
    return {hand: count / sum(counts.values()) for hand, count in counts.items()}


FIVE, SEVEN = (case["counts"] for case in expected("hand_counts")[:2])
AFTER_7C_8D, _, AFTER_AKS, *_ = (case["counts"] for case in expected("odds"))
TWINS = [
    ("Sum Five Equiv", None, FIVE),
    ("Sum Seven Equiv", None, SEVEN),
    ("Share of Five Card Hands", None, shares(FIVE)),
    ("Share of Seven Card Hands", None, shares(SEVEN)),
    ("Hole Card Deals", ["AKs"], {hand: 4 * count for hand, count in AFTER_AKS.items()}),
    ("Chance by the River", [], shares(SEVEN)),
    ("Chance by the River", ["AKs"], shares(AFTER_AKS)),
    ("Equity Against Random", [], {None: 0.5}),
    ("Hands With Picked Cards", [], FIVE),
    ("Hands With Picked Cards", ["7c", "8d"], AFTER_7C_8D),
    ("Chance With Picked Cards", ["7c", "8d"], shares(AFTER_7C_8D)),
]


@pytest.mark.parametrize(("name", "picked", "wanted"), TWINS)
def test_sql_twins_on_the_exported_data(standard, name, picked, wanted):
    assert {name for name, *_ in TWINS} == {measure.name for measure in MEASURES}
    measure, connection = next(m for m in MEASURES if m.name == name), duckdb.connect()
    for table in measure.tables:
        connection.read_parquet(str(standard.folder / f"data/{table}.parquet")).create_view(table)
    connection.execute("set variable picked = ?::varchar[]", [picked])
    found = connection.sql((SQL / f"{measure.name.lower().replace(' ', '_')}.sql").read_text())
    assert {row.get("Hand"): float(row["Value"]) for row in found.pl().to_dicts()} == pytest.approx(
        wanted
    )
