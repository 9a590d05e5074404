"""An exported Power BI project, read back from its files, and its measures run as DAX."""

import itertools
import json
import pickle
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent
from typing import ClassVar

import polars as pl

_LINK = (
    r"relationship \w+\n(\tisActive: false\n)?\tfromColumn: (\w+)\.(\w+)\n\ttoColumn: (\w+)\.(\w+)"
)


class Project:
    def __init__(self, folder):
        self.folder, self.model = folder, folder / "Poker.SemanticModel/definition"
        self.tables = {path.stem: path.read_text("utf-8") for path in self.model.glob("tables/*")}
        self.columns, self.measures, self.homes = {}, {}, {}
        for table, text in self.tables.items():
            self.columns[table] = dict(re.findall(r"\tcolumn (\w+)\n((?:\t\t.*\n)+)", text))
            for name, dax in re.findall(r"\tmeasure '(.+)' =\n((?:\t\t\t.*\n)+)", text):
                assert name not in self.measures
                self.measures[name], self.homes[name] = dedent(dax), table
        self.links = re.findall(_LINK, (self.model / "relationships.tmdl").read_text())
        self.active = [(many, one) for inactive, many, _, one, _ in self.links if not inactive]
        self.pages = {
            page.parent.name: [
                json.loads(path.read_text()) for path in sorted(page.parent.rglob("visual.json"))
            ]
            for page in folder.rglob("page.json")
        }
        self.visuals = [visual for page in self.pages.values() for visual in page]

    def scan(self, table):
        return pl.scan_parquet(self.folder / f"data/{table}.parquet", glob=False)

    def slicers(self, page):
        visuals = (each["visual"] for each in self.pages[page])
        return {name for v in visuals if v["visualType"] == "slicer" for name in fields(v["query"])}

    def groupings(self, page):
        """The columns by which each of the page's charts groups."""
        visuals = (each["visual"] for each in self.pages[page])
        charts = (v["query"] for v in visuals if v["visualType"] not in ("slicer", "textbox"))
        return {tuple(fields(chart["queryState"], "Column")) for chart in charts}

    def text_of(self, measure):
        """Its DAX, and that of every measure that it calls."""
        called = re.findall(r"(?<!\w)\[(.+?)\]", self.measures[measure])
        return self.measures[measure] + "".join(map(self.text_of, set(called)))


def fields(part, kind="Column"):
    """Each Table.Column, or each Table.Measure, that a part of a visual names."""
    if isinstance(part, dict):
        if kind in part and (table := part[kind]["Expression"]["SourceRef"].get("Entity")):
            yield f"{table}.{part[kind]['Property']}"
        part = list(part.values())
    for child in part if isinstance(part, list) else ():
        yield from fields(child, kind)


@contextmanager
def dax_engine():
    python = Path(sys.prefix) / "dax" / Path(sys.executable).relative_to(sys.prefix)
    command = [python, "-I", Path(__file__).with_name("checkers") / "run_dax.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Engine(process)


class Engine:
    measures_run: ClassVar = set()

    def __init__(self, process):
        self.process = process

    def values(self, project, page, measure, by=(), picks=None, rows=None):
        """What a chart shows: the measure by its groups' labels, with blanks left out.

        `picks` are lists of values for the page's slicers. The engine is slow, so `rows` may give
        a filter for a large table.
        """
        picks, rows = picks or {}, rows or {}
        assert picks.keys() <= project.slicers(page)
        assert any(by == levels[: len(by)] for levels in project.groupings(page))  # Or its totals.
        self.measures_run.add(measure)
        labels = [_labels(project, column) for column in by]
        groups = [dict(zip(by, group, strict=True)) for group in itertools.product(*labels)]
        text = project.text_of(measure) + " ".join([*by, *picks]).replace(".", "[")
        request = (measure, picks, groups), _model(project, text, rows)
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        found = zip(groups, pickle.load(self.process.stdout), strict=True)
        return {
            group[by[0]] if len(by) == 1 else "".join(group.values()): value
            for group, value in found
            if value is not None
        }


def _labels(project, field):
    table, column = field.split(".")
    labels = project.scan(table).select(column).cast({pl.Decimal: pl.Float64})
    return labels.unique().collect()[column].drop_nulls().sort()


def _model(project, text, rows):
    """The tables that a text names and all that filter them; of their columns, those in use."""
    names = set(re.findall(r"(?<![\[ ])\b\w+(?=[,)])|\w+(?=\[)", text)) & project.tables.keys()
    while more := {one for _, many, _, one, _ in project.links if many in names} - names:
        names |= more
    links = [link for link in project.links if link[1] in names]
    used = set(re.findall(r"(\w+)\[(\w+)", text))
    used |= {end for _, many, column, one, key in links for end in [(many, column), (one, key)]}
    tables, money = {}, {}
    for name in names:
        columns = [column for column in project.columns[name] if (name, column) in used]
        money[name] = [c for c in columns if "dataType: decimal" in project.columns[name][c]]
        data = project.scan(name).filter(rows.get(name, True)).select(columns).collect()
        data = data.cast(dict.fromkeys(money[name], pl.Float64))
        tables[name] = {"columns": columns, "rows": data.rows()}
    keys = ("IsActive", "FromTable", "FromColumn", "ToTable", "ToColumn")
    return {
        "tables": tables,
        "measures": project.measures,
        "homes": project.homes,
        "relationships": [dict(zip(keys, (not off, *ends), strict=True)) for off, *ends in links],
        "money": money,
    }
