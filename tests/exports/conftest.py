import pytest

import dealer
import pokertables
from exports.pbip import dax_engine
from exports.summaries import SUMMARIES
from helpers import SAMPLES
from pokertables import progress
from pokertables.exports.bundle import Bundle
from pokertables.models import catalog
from pokertables.played import schema
from pokertables.warehouse.folder import Folder


@pytest.fixture(scope="session")
def powerbi_folder(tmp_path_factory):
    """The standard deck's project, under a name that M must escape."""
    folder = tmp_path_factory.mktemp("powerbi") / "Zoë's #(report)"
    pokertables.export("powerbi", folder)
    return folder


@pytest.fixture(scope="session")
def dax():
    with dax_engine() as engine:
        yield engine


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """Two heroes, three games, cash, chips and summaries; opponents called Bob, bob and =1+1."""
    folder = tmp_path_factory.mktemp("histories")
    files = {
        "cash": dealer.history(150, 0),
        "tournament": dealer.history(40, 1, tournament=True),
        "gg": dealer.history(40, 2, site="GGPoker"),
        "gg omaha": dealer.history(20, 3, site="GGPoker", game="omaha"),
        "summaries": SUMMARIES,
    }
    for name, text in files.items():
        renamed = text.replace("Tex", "Bob").replace("vik", "bob").replace("limpet", "=1+1")
        (folder / f"{name}.txt").write_text(renamed, "utf-8")
    short_deck = SAMPLES / "history_faults/stars-six-plus-tournament.txt"
    pokertables.load(folder, SAMPLES / "histories", short_deck, played=folder / "store")
    return folder / "store"


@pytest.fixture(scope="session")
def my_powerbi_folder(tmp_path_factory, store):
    folder = tmp_path_factory.mktemp("my_powerbi")
    pokertables.export("powerbi", folder, "Hands", with_played=True, played=store)
    return folder


@pytest.fixture(scope="session")
def my_superset_folder(tmp_path_factory, store):
    folder = tmp_path_factory.mktemp("my_superset") / "Zoë's: #1"
    pokertables.export("superset", folder, "Five,Seven", with_played=True, played=store)
    return folder


@pytest.fixture
def bundle_of(tmp_path):
    """For a test of one step: a bundle of these frames, given by their tables' names."""

    def bundle_of(**frames):
        tables = catalog.TABLES | schema.TABLES
        files = {tables[name]: tmp_path / f"{name}.parquet" for name in frames}
        for rows, file in zip(frames.values(), files.values(), strict=True):
            rows.sink_parquet(file)
        return Bundle(Folder.find(), files, tmp_path / "export", tmp_path, task)

    with progress.task("Exporting", 1) as task:
        yield bundle_of
