"""Real files, against figures from an independent reader."""

import pytest

import pokertables
from helpers import SAMPLES, expected

FIGURES = expected("histories")


def loaded(path, store):
    return pokertables.load(path, played=store).row(0, named=True)


def test_the_samples_seats(tmp_path):
    counts = loaded(SAMPLES / "histories", tmp_path)
    assert (counts["Loaded"], counts["AlreadyLoaded"], counts["Problems"]) == (4, 0, 1)
    query = """
        select HandId, Player, Net::double, ExpectedNet
        from PlayedSeats join PlayedHands using (HandKey)"""
    found = {row[:2]: row[2:] for row in pokertables.sql(query, played=tmp_path).rows()}
    assert found == {
        (seat["HandId"], seat["Player"]): pytest.approx(
            (seat["Net"], seat["ExpectedNet"]), abs=1e-6
        )
        for seat in FIGURES["seats"]
    }
