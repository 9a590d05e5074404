"""The compiled loop that plays each hand's events through, as a dealer would, for every format.

It counts chips and cards, and notes what it sees. Judging that is the SQL models' work. Money is
in hundredths, a set of cards is a mask with a bit a card, and street 0 is before the flop.
"""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

from pokertables.kernels.boards import Array
from pokertables.loops import inner, loop

Record: TypeAlias = Any


class Kind(IntEnum):
    """What an event is. Those up to WAGER are actions."""

    ANTE = 0
    SMALL_BLIND = 1
    BIG_BLIND = 2
    BUTTON_BLIND = 3
    BOTH_BLINDS = 4  # A big blind is live, and the rest is dead.
    MISSED_BLIND = 5  # Dead.
    STRADDLE = 6
    FOLD = 7
    CHECK = 8
    CALL = 9
    BET = 10
    RAISE = 11
    WAGER = 12  # A check, call, bet or raise: its amount tells which.
    COLLECT = 13
    FINISH = 14  # The stack after the hand, in place of what was collected.
    RETURN = 15  # The uncalled bet. It is worked out anyway, so this is only a check.
    CASH_OUT = 16  # It pays the player, outside the pot. Insurance that pays is one too.
    INSURE = 17  # The player pays, outside the pot.
    RECEIVE = 18  # A side bet, outside the pot.
    PAY = 19
    DEALT = 20  # The hero's cards.
    SHOW = 21  # With no cards, it shows those that are known.
    SEEN = 22  # Cards that are known, and were neither the hero's nor shown.
    MUCK = 23
    BOUNTY = 24  # Prize money, for knocking a player out.
    SEAT = 25  # Its amount is the stack.
    FLOP = 26  # Each street has its new cards last, and may repeat the others.
    TURN = 27
    RIVER = 28
    BOARD = 29  # The first run again, as a check.
    ADDED = 30  # By the site, to the pot.
    NOT_UNDERSTOOD = 31
    NOTHING = 32


class Means(IntEnum):
    """What an action's amount is."""

    ADDS = 0
    TO = 1  # The player's total for the street.
    IMPLIED = 2  # None is stated: it is a call, or all the chips if the action is all-in.


class Position(IntEnum):
    EP, LJ, HJ, CO, BTN, SB, BB = range(7)


class Rival(IntEnum):
    """Where the last to bet or raise on an earlier street now stands, as a player sees it."""

    NOBODY, SELF, YET_TO_ACT, HAS_ACTED, OUT = range(5)


NONE = -1
ENDLESS = 10**16
"""A stack that is not known."""
CARD_BITS = 6
"""A list of cards is one number: each card's id plus 1, the last card lowest."""


def _fields(*, wide: str, narrow: str, tiny: str = "", flags: str) -> np.dtype[np.void]:
    kinds = [(wide, np.int64), (narrow, np.int32), (tiny, np.int8), (flags, np.bool_)]
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


EVENT = _fields(
    wide="Who Amount Cards", narrow="Seat Player", tiny="Kind Means Run", flags="IsAllIn"
)
HAND = _fields(
    wide="BigBlind Stacks Added Bet High PutIn Collected Uncalled Returned Ante SmallBlindPosted "
    "BigBlindPosted ButtonBlind Board FlopMask TurnMask BoardMask SecondMask ThirdMask StatedMask "
    "DealtMask",
    narrow="TextIndex Events Button HoleSize LowestCard HoldsUncalled Unread Stranger Street "
    "Steps Raises Calls PreflopRaises Aggressor EarlierAggressor Bettor SmallBlindPoster "
    "BigBlindPoster LastStreet PlayerCount PlayersLeft Antes Heroes Runs",
    flags="IsEntered ListsTwice HasOddBets HasOddBoard HasOddCards HasTwoBoards HasCashOut",
)
SEAT = _fields(
    wide="Who Stack Chips OnStreet Live Bet Ante Matched PutIn Collected Outside Bounty Finish "
    "CardMask ShownMask",
    narrow="TextIndex SeatRow Event Seat Turn OwnRaise Decisions StreetRow",
    tiny="Position",
    flags="IsDealtIn IsHero HasFolded HasMucked HasChecked PostedBlind CashedOut SawFlop",
)
ACTION = _fields(
    wide="Amount PotBefore ToCall EffectiveStack OnStreet",
    narrow="TextIndex SeatRow StreetRow Step RaisesBefore OwnRaise",
    tiny="Street Deed Decision Position CallsSince PlayersLeft Aggressor EarlierAggressor",
    flags="IsAllIn InPosition IsFirst CanRaise HasOnlyChecked PostedBlind",
)
STREET = _fields(
    wide="Pot EffectiveStack BoardMask Line",
    narrow="TextIndex SeatRow StreetRow Street PlayersLeft",
    flags="InPosition",
)


@loop
def play(hands: Array, events: Array, seats: Array, actions: Array, streets: Array) -> Array:
    """Play every hand through, and give how many of `actions` and of `streets` were filled in.

    Each of `hands` says how many of the events are its own.
    """
    first_event = first_seat = acted = seen = 0
    for hand in hands:
        own = events[first_event : first_event + hand["Events"]]
        table = seats[first_seat : _take_seats(hand, own, first_event, seats, first_seat)]
        _find_players(hand, table, own)
        _name_positions(hand, table)
        for place, event in enumerate(own):
            kind = event["Kind"]
            if event["Player"] != NONE:
                player = table[event["Player"]]
                if kind <= Kind.WAGER:
                    _act(hand, table, player, event, actions[acted], streets)
                    acted += 1
                _note(hand, player, event)
            elif Kind.FLOP <= kind <= Kind.RIVER:
                if _deal(hand, event):
                    seen = _start_street(hand, table, streets, seen)
            elif kind == Kind.BOARD:
                hand["StatedMask"] = hand["StatedMask"] or _mask(hand, event["Cards"])
            elif kind == Kind.NOT_UNDERSTOOD and hand["Unread"] == NONE:
                hand["Unread"] = first_event + place
            elif kind < Kind.DEALT and hand["Stranger"] == NONE:
                hand["Stranger"] = first_event + place  # It is about nobody at the table.
        _end_street(hand, table)
        _settle(hand, table)
        _check_cards(hand, table)
        first_event, first_seat = first_event + len(own), first_seat + len(table)
    return np.array([acted, seen])


@inner
def _take_seats(hand: Record, events: Array, first_event: int, seats: Array, first: int) -> int:
    """Fill in `seats` from the `first` on, and give where they end."""
    last = first
    for place, event in enumerate(events):
        if event["Kind"] == Kind.SEAT:
            for other in seats[first:last]:
                hand["ListsTwice"] |= other["Who"] == event["Who"] or other["Seat"] == event["Seat"]
            player = seats[last]
            player["TextIndex"], player["SeatRow"] = hand["TextIndex"], last
            player["Event"], player["Who"] = first_event + place, event["Who"]
            player["Seat"], player["Finish"], player["HasFolded"] = event["Seat"], NONE, True
            player["Stack"] = ENDLESS if event["Amount"] == NONE else event["Amount"]
            player["Chips"] = player["Stack"]
            hand["Stacks"] += (player["Stack"] + 1) * 1_000_003 ** (event["Seat"] % 64)
            last += 1
    return last


@inner
def _find_players(hand: Record, table: Array, events: Array) -> None:
    """Give each event its Player, as a place at the table. Whoever has none is not dealt in."""
    hand["Unread"] = hand["SmallBlindPoster"] = hand["BigBlindPoster"] = hand["Bettor"] = NONE
    hand["Aggressor"] = hand["EarlierAggressor"] = hand["Stranger"] = NONE
    for event in events:
        kind, event["Player"] = event["Kind"], NONE
        hand["Added"] += event["Amount"] if kind == Kind.ADDED else 0
        for place in range(len(table) if kind < Kind.SEAT else 0):
            player = table[place]
            if player["Who"] == event["Who"] if event["Who"] else player["Seat"] == event["Seat"]:
                event["Player"] = place
                hand["PlayerCount"] += not player["IsDealtIn"]
                player["IsDealtIn"], player["HasFolded"] = True, False
                break
        if kind == Kind.SMALL_BLIND and hand["SmallBlindPoster"] == NONE:
            hand["SmallBlindPoster"] = event["Player"]
        if kind == Kind.BIG_BLIND and hand["BigBlindPoster"] == NONE:
            hand["BigBlindPoster"] = event["Player"]
        if kind == Kind.BUTTON_BLIND:
            hand["ButtonBlind"] = max(hand["ButtonBlind"], event["Amount"])
    hand["PlayersLeft"] = hand["PlayerCount"]


@inner
def _name_positions(hand: Record, table: Array) -> None:
    """Give each player a Position, and a Turn to act after the flop, from 0."""
    button, count = hand["Button"], hand["PlayerCount"]
    for player in table:
        for other in table:
            is_before = (other["Seat"] - button - 1) % 1000 < (player["Seat"] - button - 1) % 1000
            player["Turn"] += other["IsDealtIn"] and is_before
    small, big = hand["SmallBlindPoster"], hand["BigBlindPoster"]
    small = NONE if small == NONE else table[small]["Turn"]
    big = NONE if big == NONE else table[big]["Turn"]
    # Where a blind is not posted, the seat that would have posted it still has its name.
    if count == 2:
        small = small if small != NONE else 1 - max(big, 0)
        big = 1 - small
    elif not hand["ButtonBlind"]:
        small = 0 if small == NONE and big != 0 else small
        big = small + 1 if big == NONE else big
    late = Position.CO.value
    for turn in range(count - 1, -1, -1):
        for player in table:
            if not player["IsDealtIn"] or player["Turn"] != turn:
                continue
            if player["Seat"] == button and count > 2:
                player["Position"] = Position.BTN.value
            elif turn in (small, big):
                player["Position"] = (Position.SB if turn == small else Position.BB).value
            else:
                player["Position"], late = late, max(late - 1, Position.EP.value)


@inner
def _act(
    hand: Record, table: Array, player: Record, event: Record, action: Record, streets: Array
) -> None:
    chips = max(event["Amount"], 0)
    if event["Means"] == Means.TO:
        chips -= player["OnStreet"]
    elif event["Means"] == Means.IMPLIED:
        owed = player["Chips"] if event["IsAllIn"] else hand["High"] - player["OnStreet"]
        chips = min(owed, player["Chips"])
    hand["HasOddBets"] |= player["HasFolded"] or not 0 <= chips <= player["Chips"]
    hand["HasTwoBoards"] |= hand["Runs"] > 1
    hand["Steps"] += 1
    hand["LastStreet"] = hand["Street"]
    action["TextIndex"], action["SeatRow"] = hand["TextIndex"], player["SeatRow"]
    action["Step"], action["Street"] = hand["Steps"], hand["Street"]
    action["Amount"], action["PotBefore"] = chips, hand["Added"] + hand["Bet"]
    action["IsAllIn"] = chips > 0 and (event["IsAllIn"] or chips == player["Chips"])
    if event["Kind"] < Kind.FOLD:
        action["Deed"], live = event["Kind"], _post(hand, player, event, chips)
    else:
        _describe(hand, table, player, action)
        _decide(hand, player, event, action)
        if hand["Street"] and streets[player["StreetRow"]]["Line"] < 10**17:
            street = streets[player["StreetRow"]]
            street["Line"] = 10 * street["Line"] + action["Decision"]
        live = chips
    player["Chips"] = 0 if event["IsAllIn"] else player["Chips"] - chips  # A cap leaves some.
    player["Bet"] += chips
    player["Live"] += live
    player["OnStreet"] += live
    action["OnStreet"] = player["OnStreet"]
    hand["Bet"] += chips
    hand["High"] = max(hand["High"], player["OnStreet"])


@inner
def _post(hand: Record, player: Record, event: Record, chips: int) -> int:
    """Note a post, and give how much of it is live: that counts towards a call."""
    kind, is_whole = event["Kind"], chips < player["Chips"] and not event["IsAllIn"]
    if kind == Kind.ANTE:
        hand["Antes"] += chips > 0 and not player["Ante"]
        player["Ante"] += chips
        hand["Ante"] = max(hand["Ante"], player["Ante"])
        return 0
    player["PostedBlind"] = True
    if kind == Kind.SMALL_BLIND:
        if hand["SmallBlindPosted"] or event["Player"] != hand["SmallBlindPoster"]:
            return 0  # After the hand's own, it makes up for one that was missed.
        hand["SmallBlindPosted"] = chips * is_whole
    elif kind == Kind.BIG_BLIND and not hand["BigBlindPosted"]:
        hand["BigBlindPosted"] = chips
    elif kind == Kind.BOTH_BLINDS:
        return int(min(chips, hand["BigBlind"] or hand["BigBlindPosted"]))
    return 0 if kind == Kind.MISSED_BLIND else chips


@inner
def _describe(hand: Record, table: Array, player: Record, action: Record) -> None:
    """Note what the player faces, just before a decision."""
    deepest, action["InPosition"] = _against(table, player)
    price = hand["High"]
    if not hand["Street"] and price and deepest > price:  # The big blind may have been short.
        price = max(price, hand["BigBlind"])
    action["ToCall"] = min(price - player["OnStreet"], player["Chips"])
    action["EffectiveStack"] = max(min(player["Chips"], deepest - player["OnStreet"]), 0)
    action["CanRaise"] = player["Chips"] > action["ToCall"] and deepest > price
    action["RaisesBefore"], action["CallsSince"] = hand["Raises"], hand["Calls"]
    action["PlayersLeft"], action["Position"] = hand["PlayersLeft"], player["Position"]
    action["IsFirst"], action["OwnRaise"] = not player["Decisions"], player["OwnRaise"]
    action["HasOnlyChecked"] = player["Decisions"] == 1 and player["HasChecked"]
    action["PostedBlind"], action["StreetRow"] = player["PostedBlind"], player["StreetRow"]
    action["Aggressor"] = _standing(table, hand["Aggressor"], player).value
    action["EarlierAggressor"] = _standing(table, hand["EarlierAggressor"], player).value


@inner
def _against(table: Array, player: Record) -> tuple[int, bool]:
    """Find the most that another player still in can bet on this street, and if none acts later."""
    deepest, is_last = 0, True
    for other in table:
        if not other["HasFolded"] and other["SeatRow"] != player["SeatRow"]:
            deepest = max(deepest, other["Chips"] + other["OnStreet"])
            is_last &= other["Turn"] < player["Turn"]
    return deepest, is_last


@inner
def _standing(table: Array, place: int, player: Record) -> Rival:
    if place == NONE:
        return Rival.NOBODY
    rival = table[place]
    if rival["SeatRow"] == player["SeatRow"]:
        return Rival.SELF
    if rival["HasFolded"] or not rival["Chips"]:
        return Rival.OUT
    return Rival.HAS_ACTED if rival["Decisions"] else Rival.YET_TO_ACT


@inner
def _decide(hand: Record, player: Record, event: Record, action: Record) -> None:
    """Name a decision by its chips. It is odd if the text calls it something else."""
    stated, chips = event["Kind"], action["Amount"]
    is_blind = stated == Kind.CALL and player["OnStreet"] + chips <= hand["BigBlind"]
    tops = (
        stated in (Kind.BET.value, Kind.RAISE.value) and player["OnStreet"] + chips > hand["High"]
    )
    if stated == Kind.FOLD:
        deed, is_sound = Kind.FOLD, not chips
        hand["PlayersLeft"] -= not player["HasFolded"]
        player["HasFolded"] = True
    elif not chips:
        deed, is_sound = Kind.CHECK, stated == Kind.CHECK or stated == Kind.WAGER
    elif (chips <= action["ToCall"] and not tops) or (is_blind and not hand["Street"]):
        deed = Kind.CALL
        is_sound = stated == Kind.CALL or stated == Kind.WAGER or action["IsAllIn"]
        hand["Calls"] += 1
    else:
        deed, is_sound = Kind.RAISE if hand["High"] else Kind.BET, stated > Kind.CALL
        hand["Raises"] += 1
        hand["PreflopRaises"] += not hand["Street"]
        hand["Calls"], hand["Bettor"], player["OwnRaise"] = 0, event["Player"], hand["Raises"]
    hand["HasOddBets"] |= not is_sound
    hand["IsEntered"] |= deed != Kind.FOLD
    player["Decisions"] += 1
    player["HasChecked"], action["Deed"] = deed == Kind.CHECK, deed.value
    action["Decision"] = deed.value - Kind.FOLD.value + 1  # 0 is left for a post.


@inner
def _note(hand: Record, player: Record, event: Record) -> None:
    """Note a player's cards, and money that is no bet."""
    kind, amount, cards = event["Kind"], max(event["Amount"], 0), _mask(hand, event["Cards"])
    player["CardMask"] |= cards  # They may be shown several times, or one at a time.
    player["ShownMask"] |= (cards or player["CardMask"]) if kind == Kind.SHOW else 0
    player["HasMucked"] |= kind == Kind.MUCK
    player["IsHero"] |= kind == Kind.DEALT and cards != 0
    player["CashedOut"] |= kind == Kind.CASH_OUT or kind == Kind.INSURE
    if kind == Kind.COLLECT:
        player["Collected"] += amount
    elif kind == Kind.FINISH:
        player["Finish"] = event["Amount"]
    elif kind == Kind.RETURN:
        hand["Returned"] += amount
    elif kind == Kind.BOUNTY:
        player["Bounty"] += amount
    elif Kind.CASH_OUT <= kind <= Kind.PAY:
        player["Outside"] += -amount if kind == Kind.INSURE or kind == Kind.PAY else amount


@inner
def _mask(hand: Record, cards: int) -> int:
    mask = 0
    while cards:
        card = 1 << cards % 2**CARD_BITS >> 1
        hand["HasOddCards"] |= mask & card != 0
        mask, cards = mask | card, cards >> CARD_BITS
    return mask


@inner
def _size(mask: int) -> int:
    size = 0
    while mask:
        mask, size = mask & mask - 1, size + 1
    return size


@inner
def _deal(hand: Record, event: Record) -> bool:
    """Add a street to its run's board. It is true if that begins a round of betting."""
    street, run = event["Kind"] - Kind.FLOP.value + 1, event["Run"]
    bits = CARD_BITS * (3 if street == 1 else 1)
    cards = event["Cards"] % (1 << bits)
    new, repeated = _mask(hand, cards), _mask(hand, event["Cards"] >> bits)
    board = hand["BoardMask"] if run == 1 else hand["SecondMask"] if run == 2 else hand["ThirdMask"]
    if run > 1 and not board:
        board = (0, 0, hand["FlopMask"], hand["TurnMask"])[street]
    follows = _size(board) == (0, 0, 3, 4)[street] and _size(board | new) == street + 2
    hand["HasOddBoard"] |= not follows or repeated not in (0, board)
    hand["HasOddCards"] |= hand["DealtMask"] & new != 0
    hand["DealtMask"] |= new
    hand["Runs"] = max(hand["Runs"], run)
    if run == 2:
        hand["SecondMask"] = board | new
    elif run == 3:
        hand["ThirdMask"] = board | new
    elif follows:
        hand["Board"], hand["BoardMask"] = hand["Board"] << bits | cards, board | new
        hand["FlopMask"] = hand["FlopMask"] or new
        hand["TurnMask"] = board | new if street == 2 else hand["TurnMask"]
    return bool(follows and run == 1)


@inner
def _end_street(hand: Record, table: Array) -> None:
    for player in table:
        is_short = not player["HasFolded"] and player["Chips"] > 0
        hand["HasOddBets"] |= is_short and player["OnStreet"] < hand["High"] * (
            hand["PlayersLeft"] > 1
        )
        player["OnStreet"] = player["Decisions"] = player["OwnRaise"] = 0
    hand["EarlierAggressor"], hand["Aggressor"] = hand["Aggressor"], hand["Bettor"]
    hand["High"], hand["Raises"], hand["Calls"], hand["Bettor"] = 0, 0, 0, NONE


@inner
def _start_street(hand: Record, table: Array, streets: Array, row: int) -> int:
    """Give each player still in a row of `streets`, from this one on."""
    _end_street(hand, table)
    hand["Street"] += 1
    most, called = _highest_two(table)
    for player in table:
        if not player["HasFolded"]:
            street = streets[row]
            deepest, street["InPosition"] = _against(table, player)
            street["TextIndex"], street["SeatRow"] = hand["TextIndex"], player["SeatRow"]
            street["Street"], street["BoardMask"] = hand["Street"], hand["BoardMask"]
            street["Pot"] = hand["Added"] + hand["Bet"] - (most - called)
            street["EffectiveStack"] = min(player["Chips"], deepest)
            street["PlayersLeft"], player["SawFlop"] = hand["PlayersLeft"], True
            street["StreetRow"] = player["StreetRow"] = row
            row += 1
    return row


@inner
def _highest_two(table: Array) -> tuple[int, int]:
    most = next_most = 0
    for player in table:
        most, next_most = max(most, player["Live"]), max(next_most, min(most, player["Live"]))
    return most, next_most


@inner
def _settle(hand: Record, table: Array) -> None:
    """Return what the most that was bet exceeds the next most by, and add up the rest."""
    most, called = _highest_two(table)
    hand["Uncalled"], hand["PutIn"] = most - called, hand["Bet"] - (most - called)
    stated = 0
    for player in table:
        stated += player["Collected"]
    is_held = hand["HoldsUncalled"] == 1 or (
        hand["HoldsUncalled"] == NONE and stated > hand["PutIn"] + hand["Added"]
    )
    for player in table:
        player["Matched"] = min(player["Live"], called)
        uncalled = player["Live"] - player["Matched"]
        player["PutIn"] = player["Bet"] - uncalled
        if player["Finish"] != NONE:
            player["Collected"] = player["Finish"] - player["Stack"] + player["PutIn"]
        elif is_held and stated:
            player["Collected"] -= uncalled
        is_paid = player["Collected"] != 0 or player["CashedOut"]
        hand["HasOddBets"] |= player["Collected"] < 0 or (player["HasFolded"] and is_paid)
        hand["HasCashOut"] |= player["CashedOut"]
        hand["Collected"] += player["Collected"]


@inner
def _check_cards(hand: Record, table: Array) -> None:
    for player in table:
        size = _size(player["CardMask"])
        is_misdealt = size > hand["HoleSize"] or (player["IsHero"] and size < hand["HoleSize"])
        hand["HasOddCards"] |= is_misdealt or hand["DealtMask"] & player["CardMask"] != 0
        hand["DealtMask"] |= player["CardMask"]
        hand["Heroes"] += player["IsHero"]
    for player in table:
        player["IsHero"] &= hand["Heroes"] == 1
    hand["HasOddCards"] |= hand["DealtMask"] % (1 << hand["LowestCard"]) != 0
    hand["HasOddBoard"] |= hand["StatedMask"] not in (0, hand["BoardMask"])
    is_run_out = hand["Runs"] > 1 and not hand["HasTwoBoards"]
    for mask in (hand["BoardMask"], hand["SecondMask"], hand["ThirdMask"]):
        hand["HasOddBoard"] |= is_run_out and _size(mask) not in (0, 5)
