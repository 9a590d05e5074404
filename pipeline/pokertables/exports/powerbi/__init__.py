"""The powerbi export: a project (PBIP) with its model in TMDL, its report, and its data."""

import json
import uuid
from pathlib import Path

from pokertables.exports import parquet, played_tables
from pokertables.exports.bundle import Bundle
from pokertables.exports.powerbi import model, pickers, report
from pokertables.exports.powerbi.measures import MEASURES
from pokertables.exports.powerbi.model import NAME
from pokertables.exports.powerbi.report import document
from pokertables.exports.powerbi.visuals import Json
from pokertables.exports.target import CORE, FOR_READING, Target
from pokertables.models import catalog
from pokertables.progress import say
from pokertables.warehouse.table import Table

DATA = "data"


def _write_tables(bundle: Bundle, data: Path) -> list[Table]:
    """The bundle's, and the pickers."""
    parquet.write_tables(bundle, data)
    for table, rows in (picked := dict(pickers.of(bundle))).items():
        batches = rows.select(table.schema.names()).to_arrow().to_batches()
        parquet.write_plain(table, batches, data / f"{table.name}.parquet", bundle.folder.deck)
    return [*bundle.tables, *picked]


def write_data(bundle: Bundle, folder: Path) -> None:
    _write_tables(bundle, folder / DATA)
    if not model.reads_from(bundle.destination, data := bundle.destination / DATA):
        say(
            "The project seems to read its data from another folder. In Power BI, choose "
            f"Transform data > Edit parameters, and set DataFolder to {data}"
        )


def write(bundle: Bundle, folder: Path) -> None:
    tables = _write_tables(bundle, folder / DATA)
    names = {table.name for table in tables}
    measures = [measure for measure in MEASURES if names.issuperset(measure.tables)]
    the_model, the_report = f"{NAME}.SemanticModel", f"{NAME}.Report"
    files: dict[str, Json | str] = {
        f"{NAME}.pbip": document(
            "pbip/pbipProperties/1.0.0", version="1.0", artifacts=[{"report": {"path": the_report}}]
        ),
        f"{the_model}/.platform": _platform("SemanticModel", bundle),
        f"{the_model}/definition.pbism": document(
            "item/semanticModel/definitionProperties/1.0.0", version="4.2", settings={}
        ),
        f"{the_report}/.platform": _platform("Report", bundle),
        f"{the_report}/definition.pbir": document(
            "item/report/definitionProperties/2.0.0",
            version="4.0",
            datasetReference={"byPath": {"path": f"../{the_model}"}},
        ),
    }
    definition = model.files(tables, measures, bundle.folder.deck, bundle.destination / DATA)
    files |= {f"{the_model}/definition/{name}": text for name, text in definition.items()}
    parts = report.files({measure.name for measure in measures}, played_tables.first_picks(bundle))
    files |= {f"{the_report}/{name}": part for name, part in parts}
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content, indent=2) + "\n"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _platform(kind: str, bundle: Bundle) -> Json:
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"{bundle.destination.as_uri()}#{kind}")
    return document(
        "gitIntegration/platformProperties/2.0.0",
        metadata={"type": kind, "displayName": NAME},
        config={"version": "2.0", "logicalId": str(identity)},
    )


def _complete(names: list[str]) -> list[str]:
    """The first page's tables too, and the other end of every relationship."""
    names = [*names, "Five", "Seven"]
    for name in names:  # It grows as it is read.
        names += catalog.TABLES[name].references.values()
    return names


TARGET = Target(
    write,
    CORE,
    if_standard_deck=("Five_Full", "FiveExp_Full", "Flops", "FlopHands"),
    if_small=FOR_READING,
    write_data=write_data,
    complete=_complete,
)
