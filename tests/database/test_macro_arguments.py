"""Whatever a macro is given, it answers rightly or fails."""

import re

import duckdb
import pytest

import pokertables
from helpers import ROOT
from macro_calls import on_rows, value
from pokertables import Deck, PokerError

FLOP = "Kd 7h 2h"
CALLS = {
    "hand_name({}, {})": ("AhKh", FLOP),
    "best_five({}, {})": ("AhKh", FLOP),
    "hand_problem({}, {})": ("AhKh", "Ah"),
    "made_hand({}, {})": ("AhKh", FLOP),
    "equity({}, {}, {})": ("AhKh", "QsQd", FLOP),
    "labels({}, {})": ("AhKh", FLOP),
    "flop_index({})": (FLOP,),
    "flop_hand_index({}, {})": ("AhKh", FLOP),
    "matchup_key({}, {})": ("AhKh", "QsQd"),
    "hole_class({})": ("AhKh",),
    "omaha_name({}, {})": ("AhKhQsQd", FLOP),
    "ace_to_five_strength({})": ("Ah 2h 3h 4h 5h",),
    "deuce_to_seven_strength({})": ("Ah 2h 3h 4h 5h",),
    "(select sum(r.Weight) from range_holdings({}, {}) as r)": ("AK", FLOP),
}


@pytest.mark.parametrize(("call", "good"), CALLS.items())
def test_null_gives_null(db, call, good):
    names = "abc"[: len(good)]
    rows = [[None if name == blank else good[n] for n, name in enumerate(names)] for blank in names]
    answer, *nulls = on_rows(db, call.format(*names), [good, *rows], " ".join(names))
    assert answer is not None and nulls == [None] * len(good)


@pytest.mark.parametrize(("call", "good"), CALLS.items())
def test_no_column_or_cte_of_the_users_is_taken_for_ours(db, call, good):
    """The user's row holds a column of each name that our SQL uses, as does a CTE of each table."""
    text = "".join(path.read_text("utf-8") for path in ROOT.glob("sql/macros/**/*.sql"))
    arguments = ["Problem", "Whole", "Shared"][: len(good)]
    names = {name.lower() for name in re.findall(r"(?:\bas|lambda) (\w+)", text)}
    columns = [f"'{cards}' as {name}" for cards, name in zip(good, arguments, strict=False)]
    columns += [f'7 as "{name}"' for name in sorted(names - set(map(str.lower, arguments)))]
    ctes = ", ".join(f"{name} as (select 1)" for name in ["five", "flops", "holdings", "_given"])
    query = f"with {ctes} select {call.format(*arguments)} from (select {', '.join(columns)})"
    assert db.execute(query).fetchall()[0][0] == value(db, call.format(*map(repr, good)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("hand_name('AhKh', 'Qh Jh Steve')", "'Steve' is not a card"),
        ("hand_name('AhKh', 'Qh Jh Ah')", "Ah is repeated"),
        ("hand_name('AhKhQhJh', '2c 3c 4c')", "4 hole cards: .* exactly two"),
        ("hand_name('Ah', '2c 3c 4c 5c')", "1 hole cards"),
        ("hand_name('A', 'h Kh 2c 3c 4c')", "'A' is not a card"),
        ("best_five('AhKh', '2c 3c 4c 5c 6c 7c')", "6 board cards"),
        ("made_hand('AhKh', 'Qh Jh')", "2 board cards"),
        ("flush_draw('', 'Qh Jh 2c')", "0 hole cards"),
        ("straight_draw('AKs', 'Qh Jh 2c')", "'AKs' is a class"),
        ("equity('AhKh', 'QsKh', 'Qh Jh 2c')", "Kh is repeated"),
        ("equity('AhKh', 'Qs', 'Qh Jh 2c')", "1 hole cards"),
        ("equity('AhKh', 'QsQd', 'Qh')", "1 board cards"),
        ("equity_vs_random('AhKh', 'Qh Jh 2c 3c')", "4 board cards: a flop"),
        ("flop_index('Qh Qh 2c')", "Qh is repeated"),
        ("flop_index('Qh Jk 2c')", "Jk is a joker"),
        ("hole_class('Ah Kh Qh')", "3 hole cards"),
        ("omaha_strength('AhKh', 'Qh Jh 2c')", "2 hole cards: .* four, five or six"),
        ("omaha_name('AhKhQsQd', 'Qh Jh Qd')", "Qd is repeated"),
        ("ace_to_five_strength('Ah 2h 3h 4h 5h 6h 7h 8h')", "8 cards: .* at most seven"),
        ("deuce_to_seven_strength('2h 3h 4h 5h 7c 8c')", "6 cards: .* at most five"),
    ],
)
def test_bad_cards_are_named(db, call, cause):
    with pytest.raises(duckdb.Error, match=f"bad cards: {cause}"):
        value(db, call)


def test_cards_not_shown_give_null(db):
    rows = [["folded", FLOP], ["Ah ??", f"{FLOP} 3c 4c"], ["AhKh", "Kd ?? ??"]]
    calls = "hand_name(h, b), made_hand(h, b), equity(h, 'QsQd', b)"
    assert on_rows(db, calls, rows, "h b") == [(None, None, None)] * 3


def test_rows_that_the_callers_case_excludes_raise_nothing(db):
    answers = "[hand_name(h, b), made_hand(h, b), equity(h, 'KsKc', b || ' 3c 4c')::text]"
    calls = f"""case when hand_problem(h, b) is null then {answers} end,
        rank() over (order by try_hand_strength(h, b) desc)"""
    assert on_rows(db, calls, [["junk", FLOP], ["AhKh", FLOP]], "h b") == [
        (None, 2),
        (["Pair", "Top Pair", "0.0"], 1),
    ]


@pytest.mark.parametrize("call", ["made_hand('AhKh', '{}')", "equity('AhKh', 'QsQd', '{}')"])
def test_several_decks_are_refused(call):
    with pytest.raises(PokerError, match="needs one deck with no wild cards"):
        pokertables.sql(f"select {call.format(FLOP)}", deck=Deck(2))


def test_macros_nest(db):
    assert value(db, "hand_name(best_five('7c 7d 7h 8s 8c 2d 3d'))") == "Full House"
    call = "made_hand(left(best_five(best_five(h, b)), 5), '9c 8c 3d')"
    assert on_rows(db, call, [["AhKh", FLOP], ["7c7d", FLOP]], "h b") == ["Overpair", "Low Pair"]


DRAWN = "[b, '5c 6c 7c'][1 + (random() < 0.5)::integer]"


@pytest.mark.parametrize("board", ["lag(b) over (order by b)", DRAWN, "unnest([b])"])
@pytest.mark.parametrize(
    "call",
    [
        "equity('AhKh', 'QsQd', {})",
        "made_hand('AhKh', {})",
        "best_five('AhKh' || {})",
    ],
)
def test_what_a_subquery_would_get_wrong_is_refused_with_the_cure(call, board):
    query = f"select {call.format(board)} from (values ('{FLOP}'), ('2c3c4c')) as v (b)"
    with pytest.raises(PokerError, match="Compute it in an inner query"):
        pokertables.sql(query)


def test_the_scoring_macros_take_a_window_unnest_and_a_random_value(db):
    boards = f"from (values (1, '{FLOP}'), (2, '2c3c4c')) as v (n, b)"
    calls = "hand_name('AhKh', lag(b) over (order by n)), is_pair('AhKh', unnest([b]))"
    found = db.sql(f"select {calls} {boards} order by n").fetchall()
    assert found == [(None, True), ("Pair", False)]
    drawn = (
        f"select distinct hand_name('AhKh', {DRAWN}) from (select '{FLOP}' as b from range(200))"
    )
    assert sorted(db.sql(drawn).fetchall()) == [("High Card",), ("Pair",)]


@pytest.mark.parametrize(("call", "good"), CALLS.items())
def test_an_argument_may_be_a_correlated_subquery(db, call, good):
    *others, last = map(repr, good)
    looked_up = (
        f"(select cards from (values (1, {last}), (2, 'junk')) as b (id, cards) where b.id = h.id)"
    )
    asked = f"{call.format(*others, looked_up)} from (values (1), (3)) as h (id) order by id"
    assert db.sql(f"select {asked}").fetchall() == [
        (value(db, call.format(*others, last)),),
        (None,),
    ]


@pytest.mark.parametrize(
    "joined",
    [
        "Five on Strength = hand_strength(Mine)",
        "Five on Strength = try_hand_strength(left(Mine, 5), Mine[6:])",
        "Hands on Hand = hand_name(Mine)",
        "Hands on HandOrder = hand_order(Mine)",
    ],
)
def test_a_join_on_a_scoring_macro_is_no_cross_product(db, joined):
    mine = "(select Cards as Mine, Hand as Right_ from Five_Full where FiveFullIndex % 1000 = 0)"
    query = f"select count(*), bool_and(Hand = Right_) from {mine} join {joined}"
    plan = db.sql(f"explain (format json) {query}").fetchall()[0][1]
    assert "HASH_JOIN" in plan and not re.search("CROSS_PRODUCT|NESTED_LOOP|NL_JOIN|DELIM", plan)
    assert db.sql(query).fetchall() == [(2598, True)]


def test_unnest_of_a_macro_is_refused_with_the_cure():
    with pytest.raises(PokerError, match="Compute it in an inner query"):
        pokertables.sql(f"select unnest(labels('AhKh', '{FLOP}'))")


def test_a_random_argument_from_an_inner_query_is_drawn_for_each_row(db):
    dealt = f"select {DRAWN} as Board from (select '{FLOP}' as b from range(200))"
    found = db.sql(f"select distinct hand_name('AhKh', Board) from ({dealt})").fetchall()
    assert sorted(found) == [("High Card",), ("Pair",)]


@pytest.mark.parametrize(
    ("call", "count"),
    [("equity('AhKh', 'QsQd', Flop)", 4000), ("omaha_strength('AhKhQsQd', Flop)", 17_000)],
)
def test_a_long_column_that_the_planner_takes_for_one_row_needs_little_memory(call, count):
    db = pokertables.connect()
    db.execute(f"""
        create table Long as select list(a.Card || b.Card || c.Card)[:{count}] as Flops
        from Cards a join Cards b on a.CardId < b.CardId join Cards c on b.CardId < c.CardId
        where not list_has_any([a.Card, b.Card, c.Card], ['Ah', 'Kh', 'Qs', 'Qd']);
        set threads = 1; set memory_limit = '60MB'; set temp_directory = ''""")
    assert value(db, f"count({call}) from (select unnest(Flops) as Flop from Long)") == count


@pytest.mark.parametrize(
    "best", ["arg_max(Cards, hand_strength(Cards))", "(select max(Cards))", "max(Cards)"]
)
def test_an_argument_may_be_an_aggregate(db, best):
    hands = "from unnest(['Ah Kh Qh Jh Th', '2c 2d 5h 7s 9c']) as hands (Cards)"
    found = db.sql(f"select hand_name({best}), card_ranks({best})[1] {hands}").fetchall()
    assert found == [("Royal Flush", 14)]


@pytest.mark.parametrize("name", ["Hand", "RankKey", "cards", "token", "faces", "f"])
def test_an_argument_may_have_the_name_of_a_column_parameter_or_lambda_of_ours(db, name):
    calls = f"hand_name({name}), hand_problem({name}), card_ranks({name})[1]"
    query = f"select {calls} from (select 'ah kh qh jh th' as {name})"
    assert db.sql(query).fetchall() == [("Royal Flush", None, 14)]
