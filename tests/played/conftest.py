import pytest

import pokertables


class Loader:
    """A store of its own for a test, and a folder of histories beside it."""

    def __init__(self, path):
        self.store, self.folder = path / "Zoë's [odd] n=1 store", path / "histories"
        self.folder.mkdir()

    def write(self, text, name="hands.txt"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.folder / name

    def load(self, *paths):
        """Loaded, AlreadyLoaded and Problems."""
        self.counts = pokertables.load(*paths or [self.folder], played=self.store)
        return self.counts.row(0)[:3]

    def load_text(self, text, name="hands.txt"):
        return self.load(self.write(text, name))

    def table(self, name):
        return pokertables.scan(name, played=self.store).collect()

    def rows(self, query):
        return pokertables.sql(query, played=self.store).rows()


@pytest.fixture
def loader(tmp_path):
    return Loader(tmp_path)


@pytest.fixture(scope="module")
def shared_loader(tmp_path_factory):
    return Loader(tmp_path_factory.mktemp("played"))
