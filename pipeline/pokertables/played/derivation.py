"""From a batch of texts to audited tables: the models in sql/models/played/, in their order."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Thread

import polars as pl

from pokertables.cards.deck import STANDARD
from pokertables.models import catalog
from pokertables.played import reading, showdowns, texts, twins
from pokertables.played.replaying import load_the_dealer, replayed
from pokertables.played.schema import TEXTS
from pokertables.played.statistics import OF_HAND
from pokertables.warehouse import audits, engine, macros, runner, sqlfiles
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.table import Table

_EXACT_TABLES = ["Holdings", "RankLookup", "FlushLookup"]
_HOW = "format parquet, write_bloom_filter false, dictionary_size_limit 1000, row_group_size 32768"


@dataclass(frozen=True)
class _Arrow:
    """A frame that DuckDB reads where it lies. Given the frame itself, it would make a copy."""

    rows: pl.DataFrame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.rows.__arrow_c_stream__()


@dataclass(frozen=True)
class Derivation:
    connection: engine.Connection
    folder: Folder
    guessed_zones: set[str] = field(default_factory=set)
    """Those that new texts' times were taken to be in, for want of any word."""

    def write_part(self, rows: pl.DataFrame, files: Mapping[Table, Path]) -> None:
        """Write a file of each table, from collapsed texts. Several threads may do so at once."""
        name = files[TEXTS].stem
        with self.connection.cursor() as cursor:
            cursor.execute(f'create schema "{name}"; set search_path = \'"{name}",main\'')
            rows = rows.with_columns(TextIndex=pl.int_range(pl.len(), dtype=pl.Int32))
            replace(self, connection=cursor)._write_part(rows, files)
            cursor.execute(f'drop schema "{name}" cascade')

    def _write_part(self, rows: pl.DataFrame, files: Mapping[Table, Path]) -> None:
        stated, summaries = reading.read(rows)
        given = replayed(stated) | {"ReadSummaries": summaries}
        del stated  # Its events are large.
        hands, seats = given["ReplayedHands"], given["ReplayedSeats"]
        self._give(**given)
        facts = hands.select("Time", "PlayedAt", "Stacks", "DealtMask", "HasOddCards", "IsSummary")
        is_new = rows["HandKey"].is_null()
        rows = twins.keyed(rows.hstack(facts).hstack(self._judge(hands, seats)), seats)
        if (fuller := twins.with_twins_cards(seats, rows)) is not seats:
            self._judge(hands, fuller)
        kept = rows.filter(pl.col("Best") == pl.col("TextIndex"))
        self._give(KeptTexts=kept.select("TextIndex", "HandKey", "Number", "File", "Line"))
        self._steps("SoundHands", "Pots")
        self._give(
            PotShares=showdowns.pot_shares(self._rows("Contests"), self.folder),
            StreetShares=showdowns.pot_shares(self._rows("StreetContests"), self.folder),
        )
        self._steps("Showdowns", "SeatStatistics", "StreetStatistics", "StreetLabels")
        self._write({table: file for table, file in files.items() if table is not TEXTS})
        rows = rows.with_columns(pl.when(~hands["StatesZone"]).then(pl.col("Zone", "ZoneFrom")))
        guessed = rows.filter(is_new, pl.col("PlayedAt").is_not_null(), ZoneFrom="computer")
        self.guessed_zones.update(guessed["Zone"].unique())
        texts.write(rows, files[TEXTS])

    def _judge(self, hands: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
        self._give(ReplayedSeats=seats, Showings=showdowns.showings(hands, seats, self.folder))
        self._steps("JudgedHands")
        return pl.DataFrame(
            self.connection.sql("select IsSound from JudgedHands order by TextIndex")
        )

    def write_totals(self, parts: Mapping[Table, list[Path]], files: Mapping[Table, Path]) -> None:
        """Make the tables that sum up all the hands, such as PlayerStats."""
        self.connection.execute("reset threads; reset disabled_optimizers")
        self.connection.execute(f"set variable hand_statistics = {[s.name for s in OF_HAND]}")
        for table in parts.keys() - {TEXTS}:
            engine.create_view(self.connection, table.name, parts[table])
        self._write(files)

    def _give(self, **frames: pl.DataFrame) -> None:
        for name, rows in frames.items():
            self.connection.register(name, _Arrow(rows))

    def _steps(self, *names: str) -> None:
        for name in names:
            self.connection.execute(f"create or replace table {name} as {_model(name)}")

    def _rows(self, name: str) -> pl.DataFrame:
        return pl.DataFrame(self.connection.sql(_model(name)))

    def _write(self, files: Mapping[Table, Path]) -> None:
        for table, path in files.items():
            rows = table.as_declared(table.model)
            self.connection.execute(f"copy ({rows}) to {macros.literal(path)} ({_HOW})")
            engine.create_view(self.connection, table.name, path)
        for table in files:
            check(self.connection, table)


@contextmanager
def derivation(folder: Folder, spill: Path) -> Iterator[Derivation]:
    """Set up DuckDB with the lookups and macros, to make tables from any number of batches."""
    # Loading the compiled loop takes as long as all the rest, so the two go on together.
    Thread(target=load_the_dealer).start()
    exact = catalog.find_all(_EXACT_TABLES, folder.deck)
    runner.ensure(folder, exact)
    models = "\n".join(map(sqlfiles.read, sqlfiles.listing("models/played")))
    with engine.bounded_connection(spill) as connection:
        for table in exact:
            rows = engine.parquet_scan(folder.file(table))
            connection.execute(f"create table {table.name} as from {rows}")
        engine.define_macros(connection, models, folder.deck)
        connection.execute(f"create table RealFlops as {_model('RealFlops')}")
        # A batch is too small to share out, so each has one thread. Joins run as the models write
        # them, which spares the planning and keeps the hands in order.
        connection.execute("set threads = 1; set enable_external_file_cache = false")
        connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
        yield Derivation(connection, folder)


def check(connection: engine.Connection, table: Table) -> None:
    """Raise unless the table passes its audits. A bad hand never gets this far: it is a Problem."""
    keys = {"audited": f"select {', '.join(table.key)} from {table.name}"}
    unique = audits.Audit("audits/unique_key.sql", keys)
    audits.run(connection, table, [unique, *map(audits.Audit, table.audit_files)], STANDARD)


def _model(name: str) -> str:
    return sqlfiles.read(f"models/played/{name}.sql")
