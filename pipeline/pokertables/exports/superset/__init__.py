"""The superset export: a DuckDB file, and a zip of YAML files that imports as a dashboard."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from pokertables.exports import database
from pokertables.exports.bundle import Bundle
from pokertables.exports.superset import charts, dashboard, datasets
from pokertables.exports.superset.datasets import DATABASE, VERSION, Asset, asset
from pokertables.exports.target import COMPACT, Target
from pokertables.progress import say


def write_data(bundle: Bundle, folder: Path) -> None:
    database.write(bundle, folder / f"{DATABASE}.duckdb")


def write(bundle: Bundle, folder: Path) -> None:
    import yaml

    write_data(bundle, folder)
    with zipfile.ZipFile(folder / "dashboard.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(bundle):
            archive.writestr(f"dashboard/{name}.yaml", yaml.safe_dump(content, sort_keys=False))


def _files(bundle: Bundle) -> Iterator[tuple[str, Asset]]:
    deck = bundle.folder.deck
    yield "metadata", {"version": VERSION, "type": "Dashboard"}
    uri, name = _uri(bundle.destination / f"{DATABASE}.duckdb"), f"Poker ({deck.name})"
    source = {"database_name": name, "sqlalchemy_uri": uri, "expose_in_sqllab": True, "extra": {}}
    yield f"databases/{DATABASE}", asset(deck, "database", DATABASE, **source)
    held = {dataset.name: dataset.asset(deck) for dataset in datasets.of(bundle)}
    for name, dataset in held.items():
        yield f"datasets/{DATABASE}/{name}", dataset
    tabs = charts.tabs(deck, held)
    for number, chart in enumerate(charts.listed(tabs), 1):
        yield f"charts/{number}", chart.asset(deck)
    yield f"dashboards/{DATABASE}", dashboard.of(bundle, tabs)


def _uri(path: Path) -> str:
    address = path.as_posix()
    if "?" in address or "\\" in address:
        say(
            f"Superset cannot open a path with ? or \\ in it: move {path} to another folder, "
            "and change the database's URI after importing."
        )
    return f"duckdb:///{address.replace('?', '%3F')}?access_mode=read_only"


def _complete(names: list[str]) -> list[str]:
    return [*names, "HandCounts", "Hands", *["Flops"] * ("FlopHands" in names)]


TARGET = Target(
    write,
    (*COMPACT, "Flops", "FlopHands"),
    with_macros=True,
    write_data=write_data,
    complete=_complete,
)
