"""The tables of played hands. Each is made by its model in sql/models/played/."""

from functools import partial

from pokertables.models.glossary import glossary
from pokertables.played.sites import SITES
from pokertables.played.sites.grammar import VARIANTS
from pokertables.warehouse.table import Column, Table, linked


def _money(name: str, meaning: str) -> Column:
    return Column(name, "DECIMAL(18, 2)", meaning)


def _whether(name: str, meaning: str) -> Column:
    return Column(name, "BOOLEAN", f"Whether {meaning}.")


_OF_HANDS = [
    Column("HandKey", "VARCHAR", "The hand's site, number and time. It never changes."),
    Column("File", "VARCHAR", "The file that the hand's text came from."),
    Column("Line", "BIGINT", "The line of that file on which it began."),
    Column("Text", "VARCHAR", "The hand as the site wrote it."),
    _whether("IsSound", "the text has no problem"),
    Column("CardsKnown", "INTEGER", "How many of the players' cards the text shows."),
    Column("Site", "VARCHAR", f"{' or '.join(site.name for site in SITES)}."),
    Column("HandId", "VARCHAR", "The site's number for the hand."),
    Column("PlayedAt", "TIMESTAMP", "When the hand began, in UTC."),
    Column("Game", "VARCHAR", f"One of: {', '.join(VARIANTS)}."),
    Column("Betting", "VARCHAR", "No Limit, Pot Limit or Limit."),
    Column("TournamentId", "VARCHAR", "The site's number for the tournament; null for cash."),
    Column(
        "Currency",
        "VARCHAR",
        "A code such as USD, or Play Money, or Tournament Chips. Group by it to sum money.",
    ),
    _money("SmallBlind", "The small blind; null where the button alone posts a blind."),
    _money("BigBlind", "The big blind, or the button blind. In fixed limit it is the small bet."),
    _money("Ante", "The largest ante that a player posted, or 0."),
    Column("PlayerCount", "INTEGER", "How many players were dealt in."),
    Column("Board", "VARCHAR", "The first run's cards, as dealt; null if there was no flop."),
    Column("Runs", "INTEGER", "How many times the board was run: 1, 2 or 3."),
    Column("FlopIndex", "INTEGER", "The first run's row of Flops; null in short deck."),
    _money("Pot", "The total pot, before fees and without the uncalled bet."),
    _money("Added", "What the site added to the pot."),
    _money("Fees", "What the site took from the pot: rake, jackpots and tax."),
    Column(
        "AllInStreet",
        "VARCHAR",
        "Preflop, Flop or Turn, if the betting ended there between players whose cards are all "
        "known. Otherwise null.",
    ),
    Column("Problem", "VARCHAR", "Why the hand was set aside."),
]
_OF_SEATS = [
    Column("Player", "VARCHAR", "The screen name."),
    Column("Seat", "INTEGER", "The seat's number at the table."),
    Column("Position", "VARCHAR", "BTN, SB or BB; or back from the button CO, HJ, LJ and EP."),
    _whether("IsHero", "the history is this player's own: they alone were dealt cards face up"),
    _money("Stack", "The player's chips when the hand began."),
    Column("Hole", "VARCHAR", "The player's cards, highest first, as in AcKc; null unless known."),
    Column("Class", "VARCHAR", "Two known cards without their suits' names: AA, AKs or AKo."),
    _money("PutIn", "What the player put in the pot, without an uncalled bet."),
    _money("Collected", "What the player collected from the pot."),
    _money("Won", "Collected, with what cash-outs and insurance paid or cost."),
    _money("Net", "Won less PutIn."),
    Column(
        "ExpectedNet",
        "DOUBLE",
        "Net, had each all-in paid its exact equity. It is Net for a player who CashedOut.",
    ),
    _whether("CashedOut", "the player cashed out or took insurance"),
    Column("AllInEquity", "DOUBLE", "The player's equity in the main pot of an all-in.", "share"),
    Column("AllInShare", "DOUBLE", "The share of that pot that their cards won.", "share"),
    Column("AllInShareSd", "DOUBLE", "The standard deviation of AllInShare, from the all-in on."),
    Column("NetSd", "DOUBLE", "The standard deviation of Net, from the all-in on."),
    _whether("IsVoluntary", "the player called or raised before the flop"),
    _whether("RaisedPreflop", "the player raised before the flop"),
    _whether("CouldThreeBet", "the player faced exactly one raise before the flop"),
    _whether("ThreeBet", "the player made the second raise before the flop"),
    _whether("SawFlop", "the player was still in when a flop was dealt"),
    _whether("WentToShowdown", "the player and at least one other never folded"),
    _whether("Showed", "the player showed all their cards at the showdown"),
    *(
        Column(name, "VARCHAR", f"{what} on a flop seen, as in FlopHands. For holdem alone.")
        for name, what in [
            ("Made", "What known cards made"),
            ("FlushDraw", "Their flush draw"),
            ("StraightDraw", "Their straight draw"),
        ]
    ),
    Column("Hand", "VARCHAR", "The category that known cards made on Board; null after a fold."),
    Column("Strength", "BIGINT", "That high hand's Strength, in the order of the game's deck."),
]
_OF_ACTIONS = [
    Column("Step", "INTEGER", "The action's place in its hand, from 1."),
    Column("Street", "VARCHAR", "Preflop, Flop, Turn or River."),
    Column("Action", "VARCHAR", "Post, Fold, Check, Call, Bet or Raise."),
    Column(
        "Posted",
        "VARCHAR",
        "For a Post: Ante, Small Blind, Big Blind, Button Blind, Both Blinds, Missed Blind or "
        "Straddle.",
    ),
    _money("Amount", "The chips that the action adds, even if nobody calls them."),
    _money("PotBefore", "All that was bet or added before the action."),
    _whether("IsAllIn", "it put in the player's last chips, or reached the table's cap"),
]
_OF_PLAYERS = [
    _whether("IsHero", "the player is the hero of any of these hands"),
    Column("Hands", "BIGINT", "How many hands the player was dealt in to.", "count"),
    Column("BigBlindsPer100", "DOUBLE", "Net, in each hand's big blinds, per 100 hands."),
    Column("ExpectedBigBlindsPer100", "DOUBLE", "The same for ExpectedNet."),
    *(
        Column(name, "DOUBLE", f"The share of {meaning}.", "share")
        for name, meaning in {
            "Vpip": "hands in which the player called or raised before the flop",
            "Pfr": "hands in which the player raised before the flop",
            "ThreeBet": "hands facing exactly one raise before the flop in which they raised",
            "WentToShowdown": "flops seen after which the player went to showdown",
            "WonAtShowdown": "showdowns at which the player collected from the pot",
        }.items()
    ),
]

columns = glossary(*_OF_HANDS, *_OF_SEATS, *_OF_ACTIONS)
_table = partial(Table, built="by load")
TABLES = linked(
    [
        _table(
            "PlayedHands",
            "A hand that was played.",
            columns(
                "HandKey Site HandId PlayedAt Game Betting TournamentId Currency SmallBlind "
                "BigBlind Ante PlayerCount Board Runs FlopIndex Pot Added Fees AllInStreet "
                "File Line"
            ),
            references={"FlopIndex": "Flops"},
        ),
        _table(
            "PlayedSeats",
            "A player who was dealt in to a played hand.",
            columns(
                "HandKey Player Seat Position IsHero Site PlayedAt Game Currency BigBlind Stack "
                "Hole Class PutIn Collected Won Net ExpectedNet CashedOut AllInEquity AllInShare "
                "AllInShareSd NetSd IsVoluntary RaisedPreflop CouldThreeBet ThreeBet SawFlop "
                "WentToShowdown Showed Made FlushDraw StraightDraw Hand Strength"
            ),
            key=("HandKey", "Player"),
            references={"HandKey": "PlayedHands", "Class": "HoleCards", "Hand": "Hands"},
        ),
        _table(
            "PlayedActions",
            "A post, fold, check, call, bet or raise in a played hand.",
            columns("HandKey Step Street Player Action Posted Amount PotBefore IsAllIn"),
            key=("HandKey", "Step"),
            references={"HandKey": "PlayedHands"},
        ),
        _table(
            "PlayerStats",
            "A player, on a site, in a game and a currency.",
            glossary(*_OF_HANDS, *_OF_SEATS, *_OF_PLAYERS)(
                "Site Player Game Currency IsHero Hands Net ExpectedNet BigBlindsPer100 "
                "ExpectedBigBlindsPer100 Vpip Pfr ThreeBet WentToShowdown WonAtShowdown"
            ),
            key=("Site", "Player", "Game", "Currency"),
        ),
        _table(
            "PlayedProblems",
            "A played hand that was set aside, and is in no other table.",
            columns("HandKey File Line HandId Problem"),
        ),
    ]
)
HANDS, SEATS, ACTIONS, STATS, PROBLEMS = TABLES.values()

TEXTS = Table(
    "HandTexts",
    "A hand's own text.",
    columns("File Line Text HandKey IsSound CardsKnown"),
    key=("HandKey",),
)
"""Its File, Line and Text are the store proper. All else can be remade from them."""

BY_HAND = (TEXTS, HANDS, SEATS, ACTIONS, PROBLEMS)
"""Those whose every row belongs to one hand, so that they can be made a batch at a time."""
