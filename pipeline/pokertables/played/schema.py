"""The tables of played hands. Each is made by its model in sql/models/played/."""

from functools import partial

from pokertables.models.glossary import glossary
from pokertables.played.statistics import OF_HAND, OF_STREET
from pokertables.played.variants import VARIANTS
from pokertables.warehouse.table import Column, Table, linked


def _money(name: str, meaning: str) -> Column:
    return Column(name, "DECIMAL(18, 2)", meaning)


def _whether(name: str, meaning: str) -> Column:
    return Column(name, "BOOLEAN", f"Whether {meaning}.")


_OF_HANDS = [
    Column("HandKey", "VARCHAR", "The hand's site, number and time. It never changes."),
    Column("File", "VARCHAR", "The file that the hand's text came from."),
    Column("Line", "BIGINT", "The line of that file on which it began."),
    Column("Site", "VARCHAR", "Where the hand was played, such as PokerStars."),
    Column("HandId", "VARCHAR", "The site's number for the hand."),
    Column("PlayedAt", "TIMESTAMP", "When the hand began, in UTC."),
    Column("Game", "VARCHAR", f"One of: {', '.join(VARIANTS)}."),
    Column("Betting", "VARCHAR", "No Limit, Pot Limit or Limit."),
    Column(
        "Stake", "VARCHAR", "The betting and the blinds, as in NL 0.50/1.00; null in tournaments."
    ),
    Column("TableName", "VARCHAR", "The table's name, if the history gives one."),
    Column("MaxSeats", "INTEGER", "How many seats the table has, if the history says."),
    _whether("IsFast", "a fold moves the player to another table, as in Zoom"),
    Column(
        "PotType",
        "VARCHAR",
        "By the raises before the flop: Walk, Limped, Raised, 3-Bet or 4-Bet+.",
    ),
    Column(
        "Checked",
        "VARCHAR",
        "What vouches for the money: a stated Pot, the stated Winnings, or only the Cards.",
    ),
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
    Column(
        "Position",
        "VARCHAR",
        "BTN, SB or BB; or back from the button CO, HJ, LJ and EP. Heads-up, the button is SB.",
    ),
    _whether(
        "IsHero", "a history of the hand is this player's own: they alone were dealt cards face up"
    ),
    _whether("IsAnonymous", "the site made the name up, so that it lasts a session at most"),
    _money("Stack", "The player's chips when the hand began; null if the history does not say."),
    Column("Hole", "VARCHAR", "The player's cards, highest first, as in AcKc; null unless known."),
    Column(
        "Class",
        "VARCHAR",
        "Known cards without their suits' names. It joins HoleCards in holdem, as AKs, and "
        "OmahaHoleCards in four-card Omaha. Otherwise it is null.",
    ),
    _money("PutIn", "What the player put in the pot, without an uncalled bet."),
    _money("Collected", "What the player collected from the pot."),
    _money("Won", "Collected, with what cash-outs, insurance and side bets paid or cost."),
    _money("Net", "Won less PutIn."),
    _money("ShowdownNet", "Net if the player WentToShowdown, else 0: the blue line."),
    _money("NonShowdownNet", "Net if they did not, else 0: the red line."),
    Column("NetBigBlinds", "DOUBLE", "Net, in the hand's big blinds."),
    Column("ExpectedNetBigBlinds", "DOUBLE", "ExpectedNet, in the hand's big blinds."),
    Column("Rake", "DOUBLE", "The player's share of the hand's Fees, by what they put in."),
    _money("Bounty", "Prize money that the hand says the player won for a knock-out, or null."),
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
    _whether("SawFlop", "the player was still in when a flop was dealt"),
    _whether("WentToShowdown", "the player and at least one other never folded"),
    _whether("Showed", "the player showed all their cards at the showdown"),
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
    _money(
        "ToCall", "What a call would cost, at most the stack. Null for a Post, like those below."
    ),
    Column("RaisesBefore", "INTEGER", "The bets and raises so far on this street, blinds aside."),
    Column("PlayersLeft", "INTEGER", "How many players have not folded, with this one."),
    _whether("InPosition", "the player is the last of those left to act after the flop"),
    _money("EffectiveStack", "The most that the player can still lose to the deepest opponent."),
    _money("RaiseTo", "Of a Bet or a Raise: the player's total for the street."),
    Column(
        "PotFraction",
        "DOUBLE",
        "Of a Bet or a Raise: what it adds beyond a call, over the pot with that call in it.",
    ),
]
_SHOWN = "Cards that are known only because they were shown are the good ones."
_OF_STREETS = [
    Column("Street", "VARCHAR", "Flop, Turn or River."),
    Column("Board", "VARCHAR", "The first run's cards so far."),
    _money("Pot", "The pot when the street is dealt."),
    Column("Spr", "DOUBLE", "The player's effective stack then, over that pot."),
    Column("Line", "VARCHAR", "The player's decisions on the street, as in Check-Call; or null."),
    *(
        Column(name, "VARCHAR", f"{what} on this street, as in FlopHands; for holdem. {_SHOWN}")
        for name, what in [
            ("Made", "What known cards made"),
            ("FlushDraw", "Their flush draw"),
            ("StraightDraw", "Their straight draw"),
        ]
    ),
    Column(
        "Equity",
        "DOUBLE",
        "The player's exact share against the others still in, when the street is dealt; null "
        f"unless all their cards are known. {_SHOWN}",
        "share",
    ),
]
_OF_TOURNAMENTS = [
    Column("HandKey", "VARCHAR", "The key of the summary's text."),
    Column("TournamentId", "VARCHAR", "The site's number for the tournament."),
    _whether("IsOneEntry", "each of the player's entries has a summary of its own"),
    Column("Name", "VARCHAR", "The tournament's name."),
    Column("StartedAt", "TIMESTAMP", "When it began, in UTC."),
    Column("Currency", "VARCHAR", "That of the buy-in and the prizes: USD, say, or Play Money."),
    Column("Entries", "INTEGER", "How many times the hero entered."),
    _money("EntryCost", "The price of one entry, with its fee: the tournament's stake."),
    _money("BuyIn", "All that the hero paid, for every entry, rebuy and add-on, with the fees."),
    _money("Fees", "The part of BuyIn that the site kept."),
    Column("Entrants", "INTEGER", "How many entered."),
    Column("Place", "INTEGER", "Where the hero finished; null if the summary does not say."),
    _money("Prize", "The money that the hero won for that place."),
    _money("Bounties", "The money that the hero won for knock-outs."),
    _money("TicketWon", "The value of a ticket that the hero won. It is not money, nor in Net."),
    _money("Net", "Prize and Bounties, less BuyIn; null if Prize is."),
]
_OF_PLAYERS = [
    _whether("IsHero", "the player is the hero of any of these hands"),
    Column("Hands", "BIGINT", "How many hands the player was dealt in to.", "count"),
    Column("BigBlindsPer100", "DOUBLE", "Net, in each hand's big blinds, per 100 hands."),
    Column("ExpectedBigBlindsPer100", "DOUBLE", "The same for ExpectedNet."),
    *(statistic.share for statistic in OF_HAND),
]

columns = glossary(*_OF_HANDS, *_OF_SEATS, *_OF_ACTIONS, *(s.column for s in OF_HAND))
_of_tournaments = glossary(*_OF_HANDS, *_OF_SEATS, *_OF_TOURNAMENTS)
_HAND_STATISTICS, _STREET_STATISTICS = (
    " ".join(s.name for s in each) for each in (OF_HAND, OF_STREET)
)
_table = partial(Table, built="by load")
TABLES = linked(
    [
        _table(
            "PlayedHands",
            "A hand that was played.",
            columns(
                "HandKey Site HandId PlayedAt Game Betting TournamentId Currency SmallBlind "
                "BigBlind Ante PlayerCount Board Runs FlopIndex Pot Added Fees AllInStreet "
                "File Line Stake TableName MaxSeats IsFast PotType Checked"
            ),
            references={"FlopIndex": "Flops"},
        ),
        _table(
            "PlayedSeats",
            "A player who was dealt in to a played hand.",
            columns(
                "HandKey Player Seat Position IsHero Site PlayedAt Game Currency BigBlind Stack "
                "Hole Class PutIn Collected Won Net ExpectedNet CashedOut AllInEquity AllInShare "
                "AllInShareSd NetSd SawFlop WentToShowdown Showed Hand Strength IsAnonymous Stake "
                "ShowdownNet NonShowdownNet NetBigBlinds ExpectedNetBigBlinds Rake Bounty "
                + _HAND_STATISTICS
            ),
            key=("HandKey", "Player"),
            references={"HandKey": "PlayedHands", "Class": "HoleCards", "Hand": "Hands"},
        ),
        _table(
            "PlayedActions",
            "A post, fold, check, call, bet or raise in a played hand.",
            columns(
                "HandKey Step Street Player Action Posted Amount PotBefore IsAllIn ToCall "
                "RaisesBefore PlayersLeft InPosition EffectiveStack RaiseTo PotFraction"
            ),
            key=("HandKey", "Step"),
            references={"HandKey": "PlayedHands"},
        ),
        _table(
            "PlayedStreets",
            "A player on a flop, turn or river that they saw.",
            glossary(
                *_OF_HANDS, *_OF_SEATS, *_OF_ACTIONS, *_OF_STREETS, *(s.column for s in OF_STREET)
            )(
                "HandKey Player Street IsHero Position Board Pot Spr PlayersLeft InPosition Line "
                f"Made FlushDraw StraightDraw Equity {_STREET_STATISTICS}"
            ),
            key=("HandKey", "Player", "Street"),
            references={"HandKey": "PlayedHands"},
        ),
        _table(
            "PlayedTournaments",
            "A tournament that a hero played, from its summary.",
            _of_tournaments(
                "Site TournamentId Name StartedAt Game Currency Entries EntryCost BuyIn Fees "
                "Entrants Place Prize Bounties TicketWon Net"
            ),
            key=("Site", "TournamentId"),
        ),
        _table(
            "PlayerStats",
            "A player, on a site, in a game and a currency.",
            glossary(*_OF_HANDS, *_OF_SEATS, *_OF_PLAYERS)(
                "Site Player Game Currency IsHero Hands Net ExpectedNet BigBlindsPer100 "
                "ExpectedBigBlindsPer100 IsAnonymous " + " ".join(s.share.name for s in OF_HAND)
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
HANDS, SEATS, ACTIONS, STREETS, TOURNAMENTS, STATS, PROBLEMS = TABLES.values()

TEXTS = Table("HandTexts", "A hand's own text. texts.py has its columns.", columns("HandKey"))
"""The store proper. All else can be made again from it."""
SUMMARIES = Table(
    "TournamentSummaries",
    "What one summary says of a tournament.",
    _of_tournaments(
        "HandKey Site TournamentId Player Name StartedAt Game Currency Entries EntryCost BuyIn "
        "Fees Entrants Place Prize Bounties TicketWon IsOneEntry"
    ),
)

BY_HAND = (TEXTS, HANDS, SEATS, ACTIONS, STREETS, PROBLEMS, SUMMARIES)
"""Those whose every row comes of one text, so that they can be made a batch at a time."""
STORED = (*BY_HAND, STATS, TOURNAMENTS)
