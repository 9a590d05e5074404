"""Parquet, whose columns keep their types."""

from collections.abc import Iterator

import polars as pl

from pokertables.errors import PokerError
from pokertables.files.encoding import BLOCK_BYTES
from pokertables.files.source import ROWS_AT_A_TIME, Batch, Source, numbered


def recognises(source: Source) -> bool:
    return source.start.startswith(b"PAR1")


def read(source: Source) -> Iterator[Batch]:
    return numbered(_frames(source))


def _frames(source: Source) -> Iterator[pl.DataFrame]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    stream = source.stream
    if not source.is_on_disk:
        stream = source.spooled(iter(lambda: source.stream.read(BLOCK_BYTES), b""))
    try:
        with pq.ParquetFile(stream, pre_buffer=False, buffer_size=2**20) as file:
            if not file.metadata.num_rows:
                yield pl.DataFrame(file.schema_arrow.empty_table())
            for batch in file.iter_batches(ROWS_AT_A_TIME, use_threads=False):
                yield pl.DataFrame(batch)
    except (pa.ArrowException, pl.exceptions.PolarsError) as error:
        raise PokerError(f"{source.name} cannot be read as parquet: {error}") from error
