"""Send a command's rows to stdout or to a file. Polars is loaded only if it is needed."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pokertables.atomic import refuse_read_only
from pokertables.errors import PokerError, writing_to
from pokertables.files.few_rows import FewRows
from pokertables.styles import Styles

if TYPE_CHECKING:
    import polars as pl

_ENDINGS = (".parquet", ".csv", ".json", ".xlsx")


@dataclass(frozen=True)
class Output:
    """Where rows go, and in what form."""

    format: str | None = None
    path: Path | None = None
    excel: bool | None = None
    """Whether CSV has a BOM and its formulas escaped. By default, a file has them escaped."""

    def __post_init__(self) -> None:
        if self.path and self.path.exists():
            if not self.path.is_file():
                what = "folder" if self.path.is_dir() else "device or pipe"
                raise PokerError(f"-o names the {what} {self.path}: name a file")
            refuse_read_only(self.path)
            self.refuse_replacing([])
        if self.path and self.path.suffix.lower() not in _ENDINGS:
            endings = ", ".join(_ENDINGS)
            raise PokerError(f"cannot tell what to write to {self.path}: end it in {endings}")
        if self.format not in (None, self.kind):
            raise PokerError(f"--format {self.format} disagrees with -o {self.path}: give one")
        if self.excel and self.kind not in ("csv", "xlsx"):
            raise PokerError(f"--excel is a way to write csv, not {self.kind}")

    @property
    def kind(self) -> str:
        if self.path:
            return self.path.suffix.lower().removeprefix(".")
        return self.format or ("csv" if self.excel else "table")

    @property
    def is_for_people(self) -> bool:
        return self.kind == "table"

    @property
    def takes_few_rows(self) -> bool:
        """Whether `write` may be given FewRows in place of frames."""
        return not (self.path or self.excel)

    def refuse_replacing(self, inputs: Iterable[Path], *, or_a_pipes_source: bool = False) -> None:
        """Refuse to write over an input or stdin: titles, sheets and the encoding would be lost."""
        if not (self.path and self.path.exists()):
            return
        named, stdin = list(map(os.stat, inputs)), os.stat_result([0] * 10)
        with suppress(OSError):  # It may have no file behind it.
            stdin = os.fstat(sys.stdin.fileno())
        if any(os.path.samestat(self.path.stat(), status) for status in [*named, stdin]):
            raise PokerError(f"-o names the input file {self.path}: choose another name")
        if or_a_pipes_source and not all(stat.S_ISREG(each.st_mode) for each in named or [stdin]):
            raise PokerError(
                f"{self.path} exists, and the piped input may come from it: "
                "choose another name, or give --force"
            )

    def write(
        self, rows: "pl.DataFrame | Iterable[pl.DataFrame | FewRows]", styles: Styles | None = None
    ) -> None:
        """Print or save a frame, or a series of at least one batch with the same columns.

        In a table or a workbook, the columns that `styles` does not name print as they are.
        """
        batches: Iterator[Any] = iter([rows] if hasattr(rows, "schema") else rows)
        first = next(batches)  # Most errors come before anything is written.
        if isinstance(first, FewRows):
            return to_stdout([first.text(self.kind).encode()])
        import polars as pl  # Slow to import, as are the writers.

        from pokertables.files import writers

        # Where a user's column has taken a name, our result comes later and ends in `_scored`.
        ours = {re.sub("(_scored)+$", "", name).casefold(): name for name in first.columns}
        styles = {ours.get(name.casefold(), name): style for name, style in (styles or {}).items()}
        try:
            if self.path:
                writers.save(chain([first], batches), self.path, self.kind, styles, self.excel)
            else:
                to_stdout(writers.text(chain([first], batches), self.kind, styles, self.excel))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = str(error).splitlines()[0]
            raise PokerError(f"a column cannot be written as {self.kind}: {cause}") from error


def to_stdout(pieces: Iterable[bytes]) -> None:
    """Print bytes. A reader that has seen enough, as `| head` has, ends it without a failure."""
    for piece in pieces:
        with writing_to(Path("standard output")):
            try:
                sys.stdout.buffer.write(piece)
                sys.stdout.buffer.flush()
            except OSError as error:
                if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows' word.
                    return
                raise
