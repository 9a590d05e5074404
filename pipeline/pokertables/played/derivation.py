"""From a batch of texts to audited tables: the models in sql/models/played/, in their order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from pokertables.cards.deck import STANDARD
from pokertables.errors import as_os_error
from pokertables.models import catalog
from pokertables.played import all_ins, history_parser
from pokertables.played.schema import ACTIONS, HANDS, PROBLEMS, SEATS, STATS, TEXTS
from pokertables.played.store import Draft
from pokertables.warehouse import audits, engine, macros, runner, sqlfiles
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.table import Table

_EXACT_TABLES = ["Holdings", "RankLookup", "FlushLookup"]


@dataclass(frozen=True)
class Derivation:
    connection: engine.Connection
    folder: Folder
    draft: Draft

    def write_part(self, texts: pl.DataFrame, name: str) -> None:
        """A part of each table, from identified texts. Several threads may each write one."""
        with self.connection.cursor() as cursor:
            cursor.execute(f'create schema "{name}"; set search_path = \'"{name}",main\'')
            replace(self, connection=cursor)._write_part(texts.with_row_index("TextIndex"), name)
            cursor.execute(f'drop schema "{name}" cascade')

    def _write_part(self, texts: pl.DataFrame, name: str) -> None:
        for parsed, rows in history_parser.parse(texts).items():
            self._give(parsed, rows)
        self._steps("Boards", "Bets", "Stakes")
        self._give("Showings", all_ins.showings(self._rows("KnownHoles"), self.folder))
        self._steps("JudgedHands")
        merits = self._result("select TextIndex, IsSound, CardsKnown from JudgedHands")
        kept = best_texts(texts.join(merits, on="TextIndex")).sort("TextIndex")
        self._give("KeptTexts", kept.select("TextIndex"))
        self._steps("SoundHands", "Pots")
        self._give("PotShares", all_ins.pot_shares(self._rows("Contests"), self.folder))
        self._steps("AllIns", "FlopsSeen")
        self._write([HANDS, SEATS, ACTIONS, PROBLEMS], name)
        kept = kept.select(TEXTS.schema.names()).cast(TEXTS.schema)
        with as_os_error(pl.exceptions.ComputeError):
            kept.write_parquet(self.draft.file(TEXTS, name), statistics=False)

    def write_stats(self) -> None:
        """It alone is made from all the hands."""
        self.connection.execute("reset threads; reset disabled_optimizers")
        self.connection.execute(f"create view {SEATS.name} as {self.draft.query(SEATS)}")
        self._write([STATS], self.draft.new_name())

    def _give(self, name: str, rows: pl.DataFrame) -> None:
        self.connection.register(name, rows.to_arrow())

    def _steps(self, *names: str) -> None:
        for name in names:
            self._create(name, _model(name))

    def _create(self, name: str, query: str) -> None:
        self.connection.execute(f"create table {name} as {query}")

    def _rows(self, name: str) -> pl.DataFrame:
        return self._result(_model(name))

    def _result(self, query: str) -> pl.DataFrame:
        return pl.DataFrame(self.connection.sql(query).to_arrow_table())

    def _write(self, tables: list[Table], name: str) -> None:
        for table in tables:
            path = self.draft.file(table, name)
            self._copy(table.as_declared(table.model), path)
            self.connection.execute(engine.view_statement(table.name, path))
        for table in tables:
            check(self.connection, table)

    def _copy(self, query: str, path: Path) -> None:
        self.connection.execute(
            f"copy ({query}) to {macros.literal(path)} (format parquet, write_bloom_filter false)"
        )


@contextmanager
def derivation(folder: Folder, draft: Draft) -> Iterator[Derivation]:
    """Ready for any number of batches."""
    exact = catalog.find_all(_EXACT_TABLES, folder.deck)
    runner.ensure(folder, exact)
    models = "\n".join(map(sqlfiles.read, sqlfiles.listing("models/played")))
    with engine.bounded_connection(draft.path.with_name("spill")) as connection:
        for table in exact:
            rows = engine.parquet_scan(folder.file(table))
            connection.execute(f"create table {table.name} as from {rows}")
        engine.run(connection, engine.macro_statements(macros.needed_by(models, folder.deck)))
        connection.execute(f"create table RealFlops as {_model('RealFlops')}")
        # A batch is too small to share out, so each has one thread. Joins run as the models write
        # them, which spares the planning and keeps the hands in order.
        connection.execute("set threads = 1")
        connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
        yield Derivation(connection, folder, draft)


def best_texts(texts: pl.DataFrame) -> pl.DataFrame:
    """For each hand, the text that balances, then shows most cards, then has the least TextIndex.

    Of two that are otherwise as good, one that is only the beginning of the other gives way.
    """
    is_repeated = pl.col("HandKey").is_duplicated()
    merit = ["IsSound", "CardsKnown"]
    goes_on = pl.col("Text").shift(-1).str.starts_with(pl.col("Text")).over("HandKey", *merit)
    winners = (
        texts.filter(is_repeated)
        .sort("Text", "TextIndex", descending=[False, True])
        .filter(~goes_on.fill_null(False))
        .sort(*merit, "TextIndex", descending=[True, True, False], nulls_last=True)
        .unique("HandKey", keep="first")
    )
    return pl.concat([texts.filter(~is_repeated), winners])


def check(connection: engine.Connection, table: Table) -> None:
    """Raise unless the table passes its audits. A bad hand never gets this far: it is a Problem."""
    keys = {"audited": f"select {', '.join(table.key)} from {table.name}"}
    unique = audits.Audit("audits/unique_key.sql", keys)
    audits.run(connection, table, [unique, *map(audits.Audit, table.audit_files)], STANDARD)


def _model(name: str) -> str:
    return sqlfiles.read(f"models/played/{name}.sql")
