"""The statistics of one hand, by their definitions. It shares nothing with the product's models."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

import plain_games

STREETS = ["Preflop", "Flop", "Turn", "River"]
RAISES = ("bets", "raises")


@dataclass
class Decision:
    street: str
    player: str
    verb: str
    before: list
    """The decisions so far on this street."""
    chips: dict
    """What each player still in has left."""
    to_call: Decimal
    can: bool
    effective: Decimal
    total: Decimal
    """The player's, for the street, afterwards."""

    @property
    def raisers(self):
        return [each.player for each in self.before if each.verb in RAISES]

    @property
    def first(self):
        return all(each.player != self.player for each in self.before)

    @property
    def is_called(self):
        """Whether anyone has called since the last raise."""
        verbs = [each.verb for each in self.before if each.verb in (*RAISES, "calls")]
        return verbs[-1:] == ["calls"]


def decisions(hand):
    """For each action, its Decision, or None for a post."""
    chips = {name: seat.stack for name, seat in hand.seats.items()}
    found, totals = [], {street: defaultdict(Decimal) for street in STREETS}
    for street, name, amount, _, verb, live in hand.actions:
        total, decision = totals[street], None
        if not verb.startswith(("posts", "straddle")):
            others = [chips[other] + total[other] for other in chips if other != name]
            high = max(total.values(), default=0)
            if street == "Preflop" and 0 < high < max(others):
                high = max(high, hand.big_blind)
            before = [each for each in found if each and each.street == street]
            owed, effective = (
                high - total[name],
                max(min(chips[name], max(others) - total[name]), 0),
            )
            can = chips[name] > owed and max(others) > high
            facing = min(owed, chips[name]), can, effective, total[name] + live
            decision = Decision(street, name, verb, before, dict(chips), *facing)
        found.append(decision)
        chips[name] -= amount
        total[name] += live
        if verb == "folds":
            del chips[name]
    return found


def statistics(hand):
    """By player, street and statistic: 1 or 0. Those with no chance are absent."""
    found, every = {}, [each for each in decisions(hand) if each]
    for each in every:
        rules = preflop if each.street == "Preflop" else postflop
        for name, (chance, verbs) in rules(hand, each, every, found).items():
            if chance:
                found.setdefault((each.player, each.street, name), int(each.verb in verbs))
    for name, seat in hand.seats.items():
        own = [each for each in every if each.player == name and each.street == "Preflop"]
        if own:
            found[name, "Preflop", "Vpip"] = int(any(e.verb in ("calls", *RAISES) for e in own))
        if any(each.can for each in own):
            found[name, "Preflop", "Pfr"] = int(any(each.verb in RAISES for each in own))
        if hand.board and seat.folded_on != "Preflop":
            shows = len(hand.left) > 1 and name in hand.left
            wins = int(seat.collected > 0 or (seat.cashed_out and would_win(hand, name)))
            found[name, "Showdown", "Wtsd"] = int(shows)
            found[name, "Showdown", "WonWhenSawFlop"] = wins
            if shows:
                found[name, "Showdown", "WonAtShowdown"] = wins
    return found


def would_win(hand, name):
    """Any part of the last pot that they are in, which has the fewest rivals, on any run."""
    own = hand.seats[name]
    rivals = [
        s.hole
        for s in hand.left.values()
        if s is not own and s.live + s.ante >= own.live + own.ante
    ]
    return any(plain_games.shares(hand.game, [own.hole, *rivals], run)[0] for run in hand.runs)


def preflop(hand, it, _every, found):
    k, position = len(it.raisers), hand.seats[it.player].position
    posted = {verb for _, name, _, _, verb, _ in hand.actions if name == it.player}
    is_blind = any("blind" in verb or verb == "straddle" for verb in posted)
    is_straddled = any(action[4] == "straddle" for action in hand.actions)
    opens = it.first and k == 0 and not it.is_called and it.can
    is_steal = k == 1 and found.get((it.raisers[0], "Preflop", "Steal"))
    return {
        "RaiseFirstIn": (opens, RAISES),
        "Limp": (it.first and k == 0 and it.to_call, ["calls"]),
        "ColdCall": (it.first and k and not is_blind, ["calls"]),
        "ThreeBet": (k == 1 and it.can, RAISES),
        "Squeeze": (k == 1 and it.is_called and it.can, RAISES),
        "FoldToThreeBet": (k == 2 and it.raisers[0] == it.player, ["folds"]),
        "FourBet": (k == 2 and it.can, RAISES),
        "FoldToFourBet": (k == 3 and it.raisers[1] == it.player, ["folds"]),
        "Steal": (opens and position in ("CO", "BTN", "SB") and not is_straddled, RAISES),
        "FoldToSteal": (
            position in ("SB", "BB") and it.first and is_steal and not it.is_called,
            ["folds"],
        ),
    }


def postflop(_hand, it, every, found):
    k, place = len(it.raisers), STREETS.index(it.street)

    def last_raiser(street):
        raisers = [e.player for e in every if e.street == street and e.verb in RAISES]
        return raisers[-1] if raisers else None

    def verbs_of(player):
        return [each.verb for each in it.before if each.player == player]

    def is_yet_to_act(player):
        return player != it.player and it.chips.get(player) and not verbs_of(player)

    aggressor = last_raiser(STREETS[place - 1])
    leads = it.first and k == 0 and it.can
    went_on = it.street == "Flop" or found.get((it.player, STREETS[place - 1], "CBet"))
    is_c_bet = k == 1 and found.get((it.raisers[0], it.street, "CBet"))
    return {
        "CBet": (leads and aggressor == it.player and went_on, RAISES),
        "FoldToCBet": (is_c_bet, ["folds"]),
        "RaiseCBet": (is_c_bet and it.can, RAISES),
        "Donk": (leads and is_yet_to_act(aggressor), RAISES),
        "Float": (leads and verbs_of(aggressor) == ["checks"], RAISES),
        "Probe": (
            leads
            and place > 1
            and not aggressor
            and is_yet_to_act(last_raiser(STREETS[place - 2])),
            RAISES,
        ),
        "CheckRaise": (verbs_of(it.player) == ["checks"] and k and it.can, RAISES),
    }
