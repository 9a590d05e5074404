import duckdb
import pytest

import pokertables
from helpers import SAMPLES
from pokertables import PokerError
from pokertables.played import derivation, schema
from pokertables.warehouse import sqlfiles

# A table, its audit, and the damage that must trip it.
CASES = [
    ("PlayedHands", "unique_key", "insert into PlayedHands from PlayedHands limit 1"),
    ("PlayedHands", "balances", "update PlayedSeats set PutIn = PutIn + 0.01 where Seat = 1"),
    ("PlayedHands", "balances", "update PlayedHands set Fees = Fees - 0.01 where Runs = 2"),
    ("PlayedHands", "balances", "delete from PlayedSeats where Game = 'omaha'"),
    ("PlayedSeats", "best_hand_collects", "update PlayedSeats set Strength = -Strength"),
    ("PlayedSeats", "all_ins_share_the_pot", "update PlayedSeats set AllInEquity = 0.3"),
    ("PlayedSeats", "all_ins_share_the_pot", "update PlayedSeats set AllInShare = AllInShare / 2"),
    ("PlayedSeats", "all_ins_share_the_pot", "update PlayedSeats set ExpectedNet = Net + 1"),
    ("PlayedActions", "add_up_to_the_pot", "delete from PlayedActions where Step = 1"),
    ("PlayedActions", "add_up_to_the_pot", "update PlayedActions set Amount = Amount + 1"),
    ("PlayedActions", "add_up_to_the_pot", "update PlayedActions set HandKey = Player || HandKey"),
    ("PlayerStats", "regroups_to_seats", "delete from PlayerStats where Player = 'kit'"),
    ("PlayerStats", "regroups_to_seats", "update PlayerStats set Net = Net + 1"),
]


@pytest.fixture(scope="module")
def tables(shared_loader):
    shared_loader.load(SAMPLES / "histories")
    return {name: shared_loader.table(name) for name in schema.TABLES}


@pytest.mark.parametrize(("name", "audit", "damage"), CASES)
def test_an_audit_trips(tables, name, audit, damage):
    connection = duckdb.connect()
    for table, rows in tables.items():
        connection.from_arrow(rows.to_arrow()).create(table)
    derivation.check(connection, schema.TABLES[name])
    connection.execute(damage)
    with pytest.raises(PokerError, match=f"{name} failed the audit {audit},"):
        derivation.check(connection, schema.TABLES[name])


def test_every_audit_has_a_case():
    files = {file for file in sqlfiles.listing("models/played") if ".audit." in file}
    assert files <= {f"models/played/{name}.audit.{audit}.sql" for name, audit, _ in CASES}


def test_the_columns_are_those_declared(tables):
    assert {name: rows.schema for name, rows in tables.items()} == {
        name: table.schema for name, table in schema.TABLES.items()
    }


def test_a_failed_audit_loads_nothing(loader, monkeypatch):
    shares = derivation.showdowns.pot_shares
    monkeypatch.setattr(
        derivation.showdowns, "pot_shares", lambda *given: shares(*given).with_columns(Share=0.9)
    )
    with pytest.raises(PokerError, match="failed the audit all_ins_share_the_pot"):
        loader.load(SAMPLES / "histories")
    assert pokertables.tables(played=loader.store).row(-1)[1] == "not loaded"
