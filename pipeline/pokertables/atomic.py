"""Write beside, then rename: a file appears whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pokertables.errors import writing_to


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """An empty folder on the same disk as `path`, removed afterwards."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".pokertables-", dir=path.parent))
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block succeeds."""
    with scratch_beside(path) as scratch:
        yield scratch / path.name
        if path.exists():
            shutil.copymode(path, scratch / path.name)
        (scratch / path.name).replace(path)
