"""results, stats, hands and replay, against plain Python over the tables."""

import json
import os
import statistics
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from itertools import accumulate, groupby
from math import sqrt
from zoneinfo import ZoneInfo

import polars as pl
import pytest

import dealer
import plain
import plain_games
import pokertables
from helpers import SAMPLES, process, refusal, rows, run
from pokertables import PokerError
from pokertables.played.statistics import OF_HAND, OF_STREET

COLUMNS = {"stake": "Stake", "position": "Position", "class": "Class", "pot-type": "PotType"}


@pytest.fixture(scope="module")
def loaded(shared_loader):
    dealer.save(shared_loader.folder, 600)
    shared_loader.write(dealer.history(60, 9, wild=True))
    friends = [SAMPLES / "store_faults" / name for name in ("mine.txt", "friends.txt")]
    more = [SAMPLES / "histories", SAMPLES / "summaries.txt", *friends]
    pokertables.load(shared_loader.folder, *more, played=shared_loader.store, zone="UTC")
    return shared_loader


@pytest.fixture(autouse=True)
def _store(loaded, monkeypatch):
    monkeypatch.setenv("POKERTABLES_PLAYED", str(loaded.store))


@pytest.fixture(scope="module")
def seats(loaded):
    """Each with its hand's columns, and its rows of PlayedStreets."""
    hands = {row["HandKey"]: row for row in loaded.table("PlayedHands").to_dicts()}
    streets = defaultdict(dict)
    for row in loaded.table("PlayedStreets").to_dicts():
        streets[row["HandKey"], row["Player"]][row["Street"]] = row
    return [
        hands[row["HandKey"]] | row | {"Streets": streets[row["HandKey"], row["Player"]]}
        for row in loaded.table("PlayedSeats").to_dicts()
    ]


@pytest.fixture(scope="module")
def mine(seats):
    heroes = [seat for seat in seats if seat["IsHero"]]
    return sorted(heroes, key=lambda seat: (seat["PlayedAt"], seat["HandKey"]))


def texture(seat):
    if seat["Board"]:
        ranks, suits = map(set, zip(*seat["Board"].split()[:3], strict=True))
        suiting = ["Monotone", "Two-Tone", "Rainbow"][len(suits) - 1]
        return f"{suiting} {['Trips', 'Paired', 'Unpaired'][len(ranks) - 1]}"
    return None


def check_results(found, seats, group, column=None):
    groups = defaultdict(list)
    for seat in seats:
        groups[seat["Game"], seat["Currency"], group(seat)].append(seat)
    assert len(found) == len(groups)
    for row in found:
        own = groups[row["Game"], row["Currency"], row.get(column)]
        blinds = [float(seat["Net"] / seat["BigBlind"]) for seat in own]
        wanted = {
            "Hands": len(own),
            **{name: sum(seat[name] for seat in own) for name in ("Net", "ExpectedNet", "Rake")},
            "ShowdownNet": sum(seat["Net"] for seat in own if seat["WentToShowdown"]),
            "NonShowdownNet": sum(seat["Net"] for seat in own if not seat["WentToShowdown"]),
            "BigBlindsPer100": 100 * statistics.mean(blinds),
            "StandardError": 100 * statistics.stdev(blinds) / sqrt(len(own)) if own[1:] else None,
        }
        for name, value in wanted.items():
            assert (row[name] and float(row[name])) == pytest.approx(value and float(value)), name


@pytest.mark.parametrize("by", [None, "stake", "position", "class"])
def test_results_sum_each_group(mine, by):
    column = COLUMNS.get(by)
    check_results(pokertables.results(by=by).to_dicts(), mine, lambda s: s.get(column), column)


def test_results_by_site(mine):
    check_results(pokertables.results(by="site").to_dicts(), mine, lambda s: s["Site"], "Site")
    sites = pokertables.results(by="site", tournaments=True)
    assert sites.select("Site", "Tournaments").rows() == [("GGPoker", 3), ("PokerStars", 1)]


def test_groups_come_in_the_order_of_the_table():
    wanted = ["LJ", "HJ", "CO", "BTN", "SB", "BB"]
    assert (
        list(pokertables.results(by="position", game="omaha", site="GGPoker")["Position"]) == wanted
    )
    steals = pokertables.stats(by="position", game="omaha").filter(Statistic="Steal")
    assert list(steals["Position"]) == wanted[2:5]


def in_kathmandu(*arguments):
    done = process(*arguments, "--format", "json", env=os.environ | {"TZ": "Asia/Kathmandu"})
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def local(seat):
    return seat["PlayedAt"].replace(tzinfo=UTC).astimezone(ZoneInfo("Asia/Kathmandu"))


@pytest.mark.skipif(os.name == "nt", reason="TZ does not set Windows' zone")
def test_dates_are_on_the_computers_clock(mine):
    day = f"{local(mine[300]):%F}"
    check_results(in_kathmandu("results", "--by", "day"), mine, lambda s: f"{local(s):%F}", "Day")
    listed = in_kathmandu("hands", "--since", day, "--until", day)
    wanted = [(s["HandKey"], f"{local(s):%F %T}") for s in mine if f"{local(s):%F}" == day]
    assert [(row["HandKey"], row["PlayedAt"][:19]) for row in listed] == wanted[::-1]


def test_a_bound_takes_in_all_that_it_names(mine):
    moment = mine[300]["PlayedAt"].replace(tzinfo=UTC)
    here = [seat["PlayedAt"].replace(tzinfo=UTC).astimezone().isoformat(" ") for seat in mine]
    for text in (here[300][:length] for length in (4, 7, 10, 16, 19)):
        count = sum(time.startswith(text) for time in here)
        assert pokertables.results(since=text, until=text)["Hands"].sum() == count
    assert pokertables.hands(since=moment, until=moment)["HandKey"][0] == mine[300]["HandKey"]
    assert pokertables.hands(until=date(2030, 1, 1)).height == len(mine)
    months = pokertables.results(by="month").group_by("Month").agg(pl.sum("Hands"))
    assert dict(months.rows()) == Counter(time[:7] for time in here)


def test_a_session_ends_after_30_idle_minutes_whatever_the_filter(loader):
    gaps = [0, 29 * 60, 30 * 60, 30 * 60 + 1, 20 * 60, 20 * 60, 86400]
    text, time = (SAMPLES / "histories/gg.txt").read_text().split("\n\n")[0], datetime(2026, 3, 9)
    for number, gap in enumerate(gaps):
        time += timedelta(seconds=gap)
        dated = text.replace("2026/03/09 21:02:11", f"{time:%Y/%m/%d %T}")
        loader.write(dated.replace("RC9000000004", f"RC{number}"), f"{number}.txt")
    loader.load()
    sessions = pokertables.results(by="session", played=loader.store)
    assert list(sessions["Hands"]) == [3, 3, 1]
    lengths = sessions["LastHandAt"] - sessions["Session"]
    assert list(lengths.dt.total_minutes()) == [59, 40, 0]
    fewer = pokertables.results(by="session", where="HandId != 'RC4'", played=loader.store)
    assert list(fewer["Hands"]) == [3, 2, 1]


def test_running_totals_follow_the_hands(mine):
    own = [seat for seat in mine if (seat["Game"], seat["Currency"]) == ("holdem", "USD")]
    lines = pokertables.results(running=True).filter(Game="holdem", Currency="USD")
    hands = [list(seats) for _, seats in groupby(own, lambda seat: seat["HandKey"])]
    assert list(lines["Hands"]) == list(accumulate(map(len, hands)))
    assert list(lines["Net"]) == list(accumulate(sum(s["Net"] for s in each) for each in hands))
    red = [seat for seat in own if not seat["WentToShowdown"]]
    assert lines["NonShowdownNet"][-1] == sum(seat["Net"] for seat in red)
    in_blinds = sum(seat["NetBigBlinds"] for seat in red)
    assert lines["NonShowdownNetBigBlinds"][-1] == pytest.approx(in_blinds)
    for by in ("quarter-hour", "day"):
        fewer = pokertables.results(running=True, by=by, game="holdem", currency="USD")
        assert 1 < fewer.height < lines.height and fewer["Hands"][-1] == len(own)
        same = ["PlayedAt", "Hands", "Net", "ShowdownNet"]
        assert set(fewer.select(same).rows()) < set(lines.select(same).rows())


def test_roi_leaves_out_tickets_and_unknown_results():
    assert rows("results", "--tournaments") == [
        {"Game": "holdem", "Currency": "USD", "Tournaments": 4, "WithoutResult": 1, "BuyIn": 18.1}
        | {"Net": 4.5, "Roi": 4.5 / 17, "InTheMoney": 1 / 3, "TicketWon": 10}
    ]
    stakes = pokertables.results(tournaments=True, by="stake", site="ggpoker", until="2026-02")
    assert stakes.select("Stake", "Tournaments", "Roi").rows() == [
        ("2.00", 1, -1),
        ("5.00", 2, 6.5 / 15),
    ]
    assert "does not go with --position" in refusal("results", "--tournaments", "--position", "SB")


def tallies(seat):
    yield from ((s.street, s.name, seat[s.name]) for s in OF_HAND)
    for street, row in seat["Streets"].items():
        yield from ((street, s.name, row[s.name]) for s in OF_STREET)


@pytest.mark.parametrize(
    ("by", "filters", "is_chosen"),
    [
        (None, {}, lambda seat: seat["IsHero"]),
        ("position", {"player": "o'mara"}, lambda seat: seat["Player"] == "o'mara"),
        ("stake", {"site": "GGPoker"}, lambda seat: seat["IsHero"] and seat["Site"] == "GGPoker"),
        ("pot-type", {"where": "Net < 0 -- lost"}, lambda seat: seat["IsHero"] and seat["Net"] < 0),
        ("texture", {}, lambda seat: seat["IsHero"]),
    ],
)
def test_stats_count_the_player_and_the_others_at_the_table(seats, by, filters, is_chosen):
    tables, counts = defaultdict(list), defaultdict(lambda: ([], []))
    for seat in seats:
        tables[seat["HandKey"]].append(seat)
    for chosen in filter(is_chosen, seats):
        for seat in tables[chosen["HandKey"]]:
            group = texture(seat) if by == "texture" else seat.get(COLUMNS.get(by))
            for street, name, taken in tallies(seat):
                if taken is not None and (by, street) != ("texture", "Preflop"):
                    key = seat["Game"], seat["Currency"], group, street, name
                    counts[key][seat is not chosen].append(taken)
    found = pokertables.stats(by=by, **filters).to_dicts()
    assert len(found) == sum(bool(own) for own, _ in counts.values()) > 30
    for row in found:
        group = row.get(COLUMNS.get(by, "Texture"))
        own, others = counts[row["Game"], row["Currency"], group, row["Street"], row["Statistic"]]
        assert (row["Chances"], row["Taken"], row["Share"]) == (
            len(own),
            sum(own),
            sum(own) / len(own),
        )
        assert row["OthersShare"] == (sum(others) / len(others) if others else None)
        # Wilson's bounds are the shares from which the one observed lies 1.96 deviations away.
        assert 0 <= row["Low"] <= row["Share"] <= row["High"] <= 1 and row["Low"] < row["High"]
        for bound in (row["Low"], row["High"]):
            deviation = sqrt(bound * (1 - bound) / len(own))
            assert abs(row["Share"] - bound) == pytest.approx(1.96 * deviation, abs=1e-4)


def test_a_position_gives_its_rows_of_all_positions():
    every = pokertables.stats(by="position", meanings=True)
    assert pokertables.stats(position="btn", meanings=True).equals(
        every.filter(Position="BTN").drop("Position")
    )
    assert every.filter(Statistic="ThreeBet")["Title"][0] == "3-bet"


def test_hands_come_latest_first_or_biggest_first(mine):
    assert list(pokertables.hands()["HandKey"]) == [seat["HandKey"] for seat in mine[::-1]]
    assert pokertables.hands(limit=7)["HandKey"].equals(pokertables.hands()["HandKey"][:7])
    played = [seat for seat in mine[::-1] if seat["Vpip"] or seat["SawFlop"]]
    in_blinds = sorted(played, key=lambda seat: -seat["Pot"] / seat["BigBlind"])
    assert list(pokertables.hands(biggest=20)["Pot"]) == [seat["Pot"] for seat in in_blinds[:20]]
    pots = sorted((seat["Pot"] for seat in played if seat["Currency"] == "USD"), reverse=True)
    assert list(pokertables.hands(biggest=50, currency="USD")["Pot"]) == pots[:50]
    printed = run("hands")
    assert printed.stdout.count("\n") == 102 and "the latest 100" in printed.stderr
    assert len(rows("hands")) == len(mine)
    assert "--biggest must be a whole number" in refusal("hands", "--biggest", "0")


def test_where_sees_the_seat_its_hand_and_its_streets(mine):
    found = pokertables.hands(where="PotType = 'Raised' and FlopCBet = 0 and RiverLine = 'Check'")
    assert list(found["HandKey"][::-1]) == [
        seat["HandKey"]
        for seat in mine
        if seat["PotType"] == "Raised"
        and seat["Streets"].get("River", {}).get("Line") == "Check"
        and seat["Streets"]["Flop"]["CBet"] == 0
    ]
    either = pokertables.results(game="omaha", where="true or true")
    assert set(either["Game"]) == {"omaha"}


def test_written_texts_load_as_the_same_hands(loaded, loader):
    path = loader.folder / "out.TXT"
    assert run("hands", "--position", "BTN", "-o", path).exit_code == 0
    loader.load()
    wanted = pokertables.hands(position="BTN")
    assert pokertables.hands(position="BTN", played=loader.store).equals(wanted)
    assert loader.counts["Loaded"].item() == wanted["HandKey"].n_unique()
    before = path.read_bytes()
    assert "exists" in refusal("hands", "--limit", 1, "-o", path)
    assert path.read_bytes() == before
    assert "in a store" in refusal("hands", "-o", loaded.store / "tables/x.txt")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--player", "x' or true --"], 'nobody is called "x\' or true --". Choose a --player'),
        (["--site", "Stars"], "no hand matches --site 'Stars'. Choose from:\n  'PokerStars', "),
        (["--site", "ggpoker", "--game", "stud"], "with --site 'GGPoker' matches --game 'stud'"),
        (["--game", "omaha", "--stake", "%"], "Choose from:\n  'PL 0.50/1.00', 10"),
        (["--currency", "Tournament Chips", "--stake", "1"], "None has a stake"),
        (["--position", "UTG"], "'BTN', "),
        (["--since", "2030"], "matches --since '2030'. Without it, they run from 2026-01-0"),
        (["--until", "2026-02-30"], "--until '2026-02-30' is no date"),
        (["--since", "2026'"], "is no date"),
        (["--where", "false"], "no hand matches --where 'false'"),
        (["--where", "Nett > 0"], '"Nett" not found'),
        (["--player", "\udcff"], "nobody is called"),
        (["--player", "a\0b"], "nobody is called"),
    ],
)
def test_a_filter_that_matches_nothing_says_what_exists(arguments, said):
    assert said in refusal("results", *arguments)


@pytest.mark.parametrize("command", ["stats", "hands", "luck"])
def test_every_command_has_the_filters(command):
    assert "Choose from" in refusal(command, "--stake", "NL 9/9")
    assert rows(command, "--player", " ZOë ", "--stake", "nl0.50/1.00") == rows(
        command, "--player", "Zoë", "--stake", "NL 0.50/1.00"
    )


def test_names_that_differ_only_by_case_are_not_guessed(loader):
    text = (SAMPLES / "histories/stars.txt").read_text("utf-8")
    loader.load_text(text + "\n\n" + text.replace("kit", "KIT").replace("Hand #9", "Hand #8"))
    assert pokertables.results("KIT", played=loader.store).height
    with pytest.raises(PokerError, match=r"are:\n  'KIT', \d hands?\n  'kit', \d hands?$"):
        pokertables.results("Kit", played=loader.store)
    with pytest.raises(PokerError, match='with player="KIT" matches site="888"'):
        pokertables.results("KIT", site="888", played=loader.store)
    with pytest.raises(PokerError, match="no tournament is loaded"):
        pokertables.results(tournaments=True, played=loader.store)


def test_made_up_names_are_not_offered(seats):
    said = refusal("stats", "--player", "nobody")
    assert "'Hero'" in said
    assert not any(repr(s["Player"]) in said for s in seats if s["Player"] == "1a2b3c4d")
    with pytest.raises(TypeError, match="'sight'"):
        pokertables.stats(sight="GGPoker")


def test_a_replay_has_each_action_and_ends_with_each_net(loaded, seats):
    actions, tables = loaded.table("PlayedActions"), defaultdict(list)
    for seat in seats:
        tables[seat["HandKey"]].append(seat)
    odd = [
        key
        for key, (seat, *_) in tables.items()
        if seat["AllInStreet"] and seat["Game"] == "holdem"
    ]
    for key in [*odd[::12], *list(tables)[::250]]:
        every = pokertables.replay(key, every_seat=True)
        acted = every.drop_nulls(["Action", "Step"])
        wanted = actions.filter(HandKey=key).sort("Step")
        assert acted.select("Step", "Player", "Street").equals(
            wanted.select("Step", "Player", "Street")
        )
        assert list(acted["Pot"]) == list(wanted["PotBefore"] + wanted["Amount"])
        last = every.filter(pl.col("Moment") == pl.max("Moment"))
        stacks = {seat["Player"]: seat["Stack"] + seat["Net"] for seat in tables[key]}
        assert dict(last.select("Player", "Stack").rows()) == stacks
        assert last["Board"][0] == tables[key][0]["Board"]
        for seat in tables[key]:
            seen = every.filter(Player=seat["Player"], Action="See").select("Street", "Equity")
            equities = {street: row["Equity"] for street, row in seat["Streets"].items()}
            assert dict(seen.rows()) == pytest.approx(equities)


def test_a_replay_prices_a_call_and_follows_a_fold():
    steps = pokertables.replay("#900000000001")
    assert steps.filter(Street="Preflop")["Equity"].is_null().all()  # Zoë's cards are not known.
    holes, turn = ["Ah Kh", "7s 7d", "Qs Jd"], "Qh 7h 2c 9s".split()  # noqa: SIM905
    holes = [hole.split() for hole in holes]
    rivers = set(plain.DECK).difference(turn, *holes)
    shares = [plain_games.shares("holdem", holes, [*turn, river]) for river in rivers]
    wanted = [float(sum(each) / len(rivers)) for each in zip(*shares, strict=True)]
    assert list(steps.filter(Street="Turn")["Equity"]) == pytest.approx(wanted)
    assert steps.filter(Action="Take Back").select("Player", "Amount").row(0) == ("me", 40)
    # 7,000 more wins 8,100 from each of three, and not all that the others bet.
    assert pokertables.replay("TM9000000005").filter(Action="Call")["PotOdds"][1] == 7000 / 24300
    assert pokertables.replay("RC9000000004")["Action"][-1] == "Cash Out"


def test_a_hands_number_needs_no_letters():
    assert pokertables.replay(9000000004).equals(pokertables.replay("RC9000000004"))


def test_a_replay_needs_one_hand(loader):
    assert 'no hand has the key or number "1\' or true"' in refusal("replay", "1' or true")
    text = (SAMPLES / "histories/gg.txt").read_text().split("\n\n")[0]
    loader.load_text(f"{text}\n\n\n{text.replace('$12.4', '$13').replace('03/09', '04/09')}")
    with pytest.raises(PokerError, match=r"2 hands have the number .*\n  GGPoker-RC9000000004-"):
        pokertables.replay("RC9000000004", played=loader.store)
