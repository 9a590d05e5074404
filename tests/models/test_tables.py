import random
from math import comb

import duckdb
import pandas as pd
import polars as pl
import pytest

import plain
import pokertables
from helpers import ROOT, expected, outside
from pokertables import Deck
from pokertables.database.tables import EVERY_TABLE
from pokertables.models import catalog
from pokertables.warehouse import engine, reference
from reduced_cards import real_cards

ROW_COUNTS = {
    "Five": 7_462,
    "FiveExp": 37_310,
    "Five_Full": 2_598_960,
    "FiveExp_Full": 12_994_800,
    "Seven": 190_346,
    "SevenM": 3_997_266,
    "SevenExp": 19_986_330,
    "Cards": 52,
    "Hands": 10,
    "HandCounts": 20,
}
FEATURES = "MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4"


@pytest.mark.parametrize(("table", "count"), ROW_COUNTS.items())
def test_plain_duckdb_reads_each_file(db, tables_folder, monkeypatch, table, count):
    monkeypatch.chdir(tables_folder)
    assert duckdb.read_parquet(f"{table}.parquet").shape[0] == count


def test_pandas_reads_plain_types(db, tables_folder):
    with (tables_folder / "SevenM.parquet").open("rb") as file:
        picks = pd.read_parquet(file, columns=["Card1", "Hand"])
    assert picks.iloc[0].tolist() == [".2N", "Four of a Kind"]
    assert picks["Hand"].dtype != "category"


def test_published_totals(db):
    five = db.sql("select count(distinct Score), sum(Score * FiveEquiv), sum(FiveEquiv) from Five")
    assert five.fetchall()[0] == (165, 360_125_760, 2_598_960)
    assert db.sql("select sum(Score), sum(SevenEquiv) from Seven").fetchall()[0] == (
        177_859_785,
        133_784_560,
    )
    suited = db.sql(
        "select len(string_split(SevenCards, 'S')) - 1 as n, count(*) from Seven group by n"
    )
    assert dict(suited.fetchall()) == {0: 49_205, 5: 117_117, 6: 22_308, 7: 1_716}


def test_polars_sums_do_not_wrap(db):
    total = pokertables.scan("Five_Full").select(pl.col("Strength").sum()).collect().item()
    assert total == db.sql("select sum(Strength * FiveEquiv) from Five").fetchall()[0][0] > 2**31


@pytest.mark.parametrize("case", expected("hand_counts"), ids=str)
def test_hand_counts(case):
    deck = Deck(case["decks"], short_deck=case["short_deck"])
    if case["decks"] == 6:  # Five cards need no seven-card tables.
        five = pokertables.scan("Five", deck=deck).group_by("Hand").agg(pl.sum("FiveEquiv"))
        assert dict(five.collect().rows()) == case["counts"]
        return
    counts = pokertables.scan("HandCounts", deck=deck).filter(Size=case["size"]).collect()
    assert dict(counts.select("Hand", "Count").rows()) == case["counts"]
    total = comb(deck.size, case["size"])
    assert counts["Probability"].to_list() == pytest.approx([n / total for n in counts["Count"]])
    assert counts["OddsAgainst"].to_list() == pytest.approx(
        [total / n - 1 for n in counts["Count"]]
    )


@pytest.mark.parametrize(
    ("deck", "counts"),
    [
        (Deck(jokers=1), [13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
        (Deck(jokers=2), [78, 624, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540]),
        (Deck(wild=2), [672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]),
    ],
)
def test_wild_counts_are_those_of_the_oeis(deck, counts):
    five_of_a_kind, royal, straight_flush, *rest = pokertables.build(deck=deck)["Count"]
    assert [five_of_a_kind, royal + straight_flush, *rest] == counts


def test_every_five_row_against_the_plain_evaluator(db):
    for text, *results in db.sql("select FiveCards, Hand, Strength, Score from Five").fetchall():
        cards = real_cards(text)
        value = plain.best(cards)
        assert results == [value[2], plain.strength(cards), plain.score(value)], text


def test_a_sample_of_seven_against_the_plain_evaluator(db):
    rows = db.sql(
        "select SevenCards, Seven.Hand, Seven.Strength, Seven.Score, Five.Strength "
        "from Seven join Five using (FiveIndex) order by SevenIndex"
    ).fetchall()
    for text, *results in random.Random(1).sample(rows, 4000):
        cards = real_cards(text)
        value, strength = plain.best(cards), plain.strength(cards)
        assert results == [value[2], strength, plain.score(value), strength], text


def test_the_order_is_cactus_kevs(db):
    theirs = pl.read_csv(outside("cactus_kev_7462.csv"), schema_overrides={"ranks": pl.String})
    ours = dict(db.sql("select Strength, {r: Ranks, f: Type = 'F'} from Five").fetchall())
    for place, ranks, description in theirs.rows():
        row = ours[7463 - place]
        assert (sorted(row["r"]), row["f"]) == (sorted(ranks), "Flush" in description)


@pytest.mark.parametrize(
    ("cards", "suits", "reduced_suit", "scored"),
    [
        (
            "select ScoreIndex as HandKey, Rank, Suit from SevenExp",
            "sum(if(Suit = 'S', _rank_key(Rank), 0))",
            "Suit",
            f"select ScoreIndex as HandKey, Score, {FEATURES} from SevenM",
        ),
        (
            "select FiveFullIndex as HandKey, Rank, Suit from FiveExp_Full",
            "bit_count(bit_or(1 << instr('cdhs', Suit)))",
            "if(count(distinct Suit) over (partition by HandKey) = 1, 'S', 'N')",
            f"select FiveFullIndex as HandKey, Five_Full.Score, {FEATURES} "
            "from Five_Full join Five using (FiveIndex)",
        ),
    ],
    ids=["SevenExp", "FiveExp_Full"],
)
def test_the_first_route_gives_the_same_features_and_scores(cards, suits, reduced_suit, scored):
    """Hands that agree in their cards and their stored results are scored once."""
    query = f"""
        with hands as (
            select HandKey, sum(_rank_key(Rank)) as Ranks, {suits} as Suits
            from ({cards}) group by HandKey),
        kinds as materialized (
            select min(HandKey) as HandKey, count(*) as Hands, Ranks, Suits, Score, {FEATURES}
            from hands full join ({scored}) using (HandKey) group by all),
        card_rows as (
            select HandKey, Rank, {reduced_suit} as Suit
            from ({cards}) semi join kinds using (HandKey))
        select sum(Hands), count(*) filter (theirs is distinct from ours)
        from (select HandKey, (score_of({FEATURES}), {FEATURES}) as ours
            from features_of_rows('card_rows'))
        full join (select HandKey, Hands, (Score::integer, {FEATURES}) as theirs from kinds)
            using (HandKey)
    """
    with pokertables.connect() as connection:
        engine.define_macros(connection, query, Deck())
        hands, different = connection.sql(query).fetchall()[0]
    assert hands > 2_500_000
    assert different == 0


@pytest.mark.parametrize(
    ("cards", "description"),
    [
        (".7N|.7N|.7N|.8N|.8N", "Full House, sevens over eights"),
        (".2N|.3N|.4N|.5N|14N", "Straight, five high"),
        (".2N|.6N|.6N|13N|13N", "Two Pair, kings and sixes"),
        (".2S|.3S|.4S|.5S|12S", "Flush, queen high"),
        ("10S|11S|12S|13S|14S", "Royal Flush"),
    ],
)
def test_descriptions(db, cards, description):
    found = db.sql("select Description from Five where FiveCards = ?", params=[cards])
    assert found.fetchall() == [(description,)]


def test_seven_full_of_the_short_deck():
    deck = Deck(short_deck=True)
    full = pokertables.scan("Seven_Full", deck=deck).select("Cards", "Hand")
    counts = full.select(pl.len(), pl.col("Cards").hash().n_unique()).collect()
    assert counts.row(0) == (comb(36, 7),) * 2
    for cards, hand in full.gather_every(27_823).collect().rows():
        assert plain.best(cards.split(), short=True)[2] == hand


def test_deals_made_of_heads_and_tails_are_every_deal(monkeypatch):
    """The standard Seven_Full takes this path, and too long for a test."""
    from itertools import combinations

    from pokertables.models.enumeration import real

    monkeypatch.setattr(real, "_MOST_TAILS", 1000)
    deck = Deck(short_deck=True)
    dealt = [tuple(hand) for _, hands in real.deals(deck, 4) for hand in hands.T.tolist()]
    assert dealt == list(combinations(deck.cards, 4))


def test_the_tables_page_is_fresh():
    page = reference.markdown(EVERY_TABLE.values())
    assert (ROOT / "docs/tables.md").read_text(encoding="utf-8") == page, "run make docs"


def test_every_reference_is_to_a_key_of_the_same_type():
    for table in catalog.TABLES.values():
        for column, name in table.references.items():
            parent = catalog.TABLES[name]
            [key] = parent.key
            assert table.schema[column] == parent.schema[key]
