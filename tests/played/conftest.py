import polars as pl
import pytest

import pokertables
from pokertables.played.schema import TABLES


class Loader:
    """A store of its own for a test, and a folder of histories beside it."""

    def __init__(self, path):
        self.store, self.folder = path / "Zoë's [odd] n=1 store", path / "histories"
        self.folder.mkdir()

    def write(self, text, name="hands.txt"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.folder / name

    def load(self, *paths, **options):
        """Loaded, AlreadyLoaded and Problems."""
        self.counts = pokertables.load(*paths or [self.folder], played=self.store, **options)
        return self.counts.row(0)[:3]

    def unload(self, *paths):
        return pokertables.unload(*paths, played=self.store).row(0, named=True)

    def load_text(self, text, name="hands.txt"):
        return self.load(self.write(text, name))

    def table(self, name):
        return pokertables.scan(name, played=self.store).collect()

    def parts(self, name):
        return sorted((self.store / "tables" / name).glob("*.parquet"))

    def plainly_read(self, name):
        """As any reader of parquet would, with no manifest."""
        return pl.read_parquet(self.parts(name), glob=False, hive_partitioning=False)

    def everything(self, *left_out):
        """The rows of each table, in no order of the store's."""
        self.table("PlayedHands")
        tables = {name: self.plainly_read(name).drop(left_out, strict=False) for name in TABLES}
        return {name: sorted(rows.rows(), key=str) for name, rows in tables.items()}

    def rows(self, query):
        return pokertables.sql(query, played=self.store).rows()


@pytest.fixture
def loader(tmp_path):
    return Loader(tmp_path)


@pytest.fixture(scope="module")
def shared_loader(tmp_path_factory):
    return Loader(tmp_path_factory.mktemp("played"))
