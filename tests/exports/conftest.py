import pytest

import pokertables


@pytest.fixture(scope="session")
def powerbi_folder(tmp_path_factory):
    """The standard deck's project, under a name that M must escape."""
    folder = tmp_path_factory.mktemp("powerbi") / "Zoë's #(report)"
    pokertables.export("powerbi", folder)
    return folder
