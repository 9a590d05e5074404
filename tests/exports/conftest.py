import pytest

import pokertables
from exports.pbip import dax_engine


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
