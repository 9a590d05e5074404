"""Odds and equity, beside peers. Neither side keeps an answer from one question to the next.

We do keep a range once its text is read, as we would in a user's loop over boards.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import poker_equity
import polars as pl
from phevaluator import evaluate_cards
from pokerfast.equity import equity as ompeval
from xiapl import card, simulation
from xiapl.range import Range

import pokertables
from benchmarks.timing import Figure, agree, command, medians, timed

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
FLOP, TWO_RANGES = "Qh7h2c", ["QQ+,AK", "22+,AT+"]

Peer = Callable[[list[str], str, str], list[float]]


def _xiapl(players: list[str], board: str, _dead: str) -> list[float]:
    mask = sum(1 << card.Card.from_string(board[n : n + 2]).id for n in range(0, len(board), 2))
    found = simulation.calculate_range_equity(
        *(Range.from_string(text.replace("AT+", "ATs+,ATo+")) for text in players),  # Its spelling.
        mask,
        simulation.SimulationOptions.exact(),
        simulation.RangeEquityMode.AggregateOnly,
    )
    return [found.hero_aggregate_equity, found.villain_aggregate_equity]


def _omaha(game: str, players: list[str], board: str, dead: str) -> list[float]:
    found = poker_equity.exact_from_text(game.replace("-", "_"), players, board, dead)
    return [player["equity"] for player in found["players"]]


def _race(
    spots: list[tuple[list[str], str, str]],
    peer: Peer = ompeval,
    game: str = "holdem",
    runs: int = 3,
) -> list[float]:
    """The seconds for one of the spots. A turn asks them all, as a user's loop would."""

    def ours() -> list[float]:
        return [share for spot in spots for share in pokertables.equity(*spot, game=game)["Equity"]]

    def theirs() -> list[float]:
        return [share for spot in spots for share in peer(*spot)]

    agree(max(abs(a - b) for a, b in zip(ours(), theirs(), strict=True)) < 1e-9, True)
    return [seconds / len(spots) for seconds in medians(ours, theirs, runs=runs)]


def _every_flop(players: list[str]) -> Iterator[Figure]:
    """The peer would take many minutes, so it counts a sample of the flops."""
    found = pokertables.equity(players, by="flop").filter(Player=1)
    # The peer does not read a percentage as we do.
    listed = [",".join(pokertables.holdings(text)["Hole"]) for text in players]
    sample, seconds = found.sample(8, seed=1).select("ExampleFlop", "Equity").rows(), []
    for flop, equity in sample:
        started = time.perf_counter()
        theirs = ompeval(listed, flop.replace(" ", ""), "")
        seconds.append(time.perf_counter() - started)
        agree(abs(equity - theirs[0]) < 1e-9, True)
    peer = (
        f"OMPEval, from its time for {len(sample)} flops",
        statistics.mean(seconds) * found.height,
    )
    whole = command("equity", *players, "--by", "flop", runs=3)
    yield Figure(f"`equity {' '.join(players)} --by flop`", *whole, *peer)
    [call] = medians(lambda: pokertables.equity(players, by="flop"))
    yield Figure("`equity` by flop, the same in Python", call, None, *peer)


def _omaha_ranges(scratch: Path) -> Iterator[Figure]:
    """No peer counts these, so each stands beside the yardstick that it is held to."""
    folder = scratch / "ranking"
    command("build", "FlopHands", "OmahaRanking", "--dir", folder)
    flop_hands, _ = command("build", "FlopHands", "--force", "--dir", folder)
    ranking = command("build", "OmahaRanking", "--force", "--dir", folder)
    yield Figure("`build OmahaRanking`", *ranking, "15 × `build FlopHands`", 15 * flop_hands)

    matchup = partial(_omaha, "omaha", ["AsAhKsKh", "JdTd9c8c"], "", "")
    for players in (["AA$ds", "KQJT-T987"], ["AA", "25%"], ["*", "*"]):
        count = partial(pokertables.equity, players, "Ks9d8d", game="omaha", dir=folder)
        count()
        ours, peer = medians(count, matchup)
        work = "Omaha, " + " against ".join(f"`{player}`" for player in players) + ", on a flop"
        yield Figure(work, ours, None, "poker-equity, three preflop matchups", 3 * peer)
    asked = ["equity", "AA", "25%", "--board", "Ks9d8d", "--game", "omaha"]
    yield Figure(f"`{' '.join(asked)}`", *command(*asked, "--dir", folder, runs=3))
    listing = ["holdings", "*", "--game", "omaha", "-o", scratch / "holdings.parquet"]
    yield Figure(
        "`holdings * --game omaha`, to parquet", *command(*listing, "--dir", folder, runs=3)
    )


def _table_of_players(
    players: int, deals: int = 1_000_000, sample: int = 50_000
) -> Iterator[Figure]:
    chance, deck = random.Random(1), range(len(DECK))

    def theirs() -> None:
        for _ in range(sample):
            cards = chance.sample(deck, 2 * players + 5)
            board = cards[-5:]
            min(evaluate_cards(*cards[2 * n : 2 * n + 2], *board) for n in range(players))

    ours, peer = medians(lambda: pokertables.simulate(deals, seed=1, players=players), theirs)
    against = f"phevaluator, from its time for {sample:,} deals", peer * deals / sample
    dealing = ["simulate", "--players", players, "--deals", deals]
    yield Figure(f"`{' '.join(map(str, dealing))}`", *command(*dealing, runs=3), *against)
    yield Figure("the same in Python", ours, None, *against)


def figures(scratch: Path) -> Iterator[Figure]:
    chance = random.Random(1)
    deals = [chance.sample(DECK, 5) for _ in range(300)]
    ours, peer = _race([([a + b, c + d], "", dead) for a, b, c, d, dead in deals], runs=5)
    yield Figure("one preflop matchup with a dead card", ours, None, "OMPEval", peer)

    each = statistics.mean(timed(partial(ompeval, [a + b, c + d])) for a, b, c, d, _ in deals)
    pokertables.build("Matchups")
    built = command("build", "Matchups", "--force")
    yield Figure("`build Matchups`", *built, "OMPEval, 47,008 × its mean", 47_008 * each)

    for players, board, calls in [
        (TWO_RANGES, "", 1),
        (TWO_RANGES, FLOP, 100),
        (["random", "random"], FLOP, 1),
        (["AA", "KK", "QQ"], "", 10),
        (["QQ+,AK", "TT,99,88,AQs", "76s,65s"], "", 1),
        ([*TWO_RANGES, "87s,76s,65s,KQs"], FLOP, 5),
        (["AKs", "KQs", "QJs", "JTs", "T9s", "98s"], "", 1),
    ]:
        spots = [(players, board, "")] * calls
        ours, peer = _race(spots, runs=5)
        work = " against ".join(f"`{player}`" for player in players)
        yield Figure(f"{work}, {'on a flop' if board else 'preflop'}", ours, None, "OMPEval", peer)
        if (players, board) == (TWO_RANGES, FLOP):
            ours, peer = _race(spots, _xiapl, runs=5)
            yield Figure("the same", ours, None, "xiapl", peer)

    yield from _every_flop(["45%", "60%"])
    yield from _table_of_players(6)

    for game in ("omaha", "omaha-hi-lo"):
        deals = [chance.sample(DECK, 8) for _ in range(3)]
        spots = [(["".join(cards[:4]), "".join(cards[4:])], "", "") for cards in deals]
        ours, peer = _race(spots, partial(_omaha, game), game)
        yield Figure(f"one preflop matchup in `{game}`", ours, None, "poker-equity", peer)

    yield from _omaha_ranges(scratch)
    yield Figure("`equity AhKh QsQd`", *command("equity", "AhKh", "QsQd", runs=5))

    seen = [chance.sample(DECK, count) for count in range(8) for _ in range(5)]
    slowest = max(medians(*(partial(pokertables.odds, cards) for cards in seen)))
    yield Figure("`odds` in Python, the slowest of 0 to 7 seen cards", slowest)

    rows = []
    for number in range(100_000):
        a, b, c, d, *board = chance.sample(DECK, 4 + (0, 3, 4, 5)[number % 4])
        rows.append((a + b, c + d, " ".join(board)))
    pl.DataFrame(rows, ["hero", "villain", "board"], orient="row").write_csv(scratch / "deals.csv")
    yield Figure(
        "`equity --file`, 100,000 heads-up rows, a quarter on each street",
        *command("equity", "--file", scratch / "deals.csv", "-o", scratch / "equities.csv", runs=3),
    )
