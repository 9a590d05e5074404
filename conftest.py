"""Set-up shared by the tests and the doctests."""

import gc
import os

import pytest
from hypothesis import settings

import pokertables

gc.set_threshold(200_000)  # As the command does, since collecting often is slow.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def tables_folder(tmp_path_factory):
    """One fresh folder for all the run's workers, with a name that every path must survive."""
    scratch = tmp_path_factory.getbasetemp()
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    folder = (scratch.parent if is_worker else scratch) / "Zoë's [odd] n=1 folder"
    os.environ["POKERTABLES_DIR"] = str(folder)
    os.environ["POKERTABLES_PLAYED"] = str(scratch / "no played hands")  # Never the user's own.
    os.environ["TZ"] = "UTC"  # The docs show times on the computer's clock.
    return folder


@pytest.fixture(scope="session")
def db():
    return pokertables.connect()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="hands.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save
