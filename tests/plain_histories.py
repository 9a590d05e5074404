"""One hand history at a time, a line at a time. It shares nothing with the product's reader."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

import plain
import plain_games
import pokertables

AMOUNT = r"[$€£]?([\d,]+(?:\.\d+)?)"
DEED = re.compile(
    r": (folds|checks|calls|bets|raises|straddle|posts [a-z &]+[a-z]|shows"
    r"|Chooses to EV Cashout|Receives Cashout|Pays Cashout Risk)(?= |$)(?!.*: )"
    r"| (collected|cashed out the hand for) (?=[$€£]?\d)"
)
TOTAL = re.compile(rf"Total pot {AMOUNT} \|")
STREETS = {0: "Preflop", 3: "Flop", 4: "Turn", 5: "River"}


@dataclass
class Seat:
    number: int
    stack: Decimal
    hole: list = field(default_factory=list)
    live: Decimal = Decimal(0)
    ante: Decimal = Decimal(0)
    dead: Decimal = Decimal(0)
    collected: Decimal = Decimal(0)
    outside: Decimal = Decimal(0)
    cashed_out: bool = False
    folded_on: str | None = None
    position: str | None = None

    @property
    def put_in(self):
        return self.live + self.ante + self.dead

    @property
    def net(self):
        return self.collected + self.outside - self.put_in


def amounts(text):
    return [Decimal(found.replace(",", "")) for found in re.findall(AMOUNT, text)]


def cards(text):
    return " ".join(re.findall(r"\[(.*?)\]", text)).split()


class Hand:
    def __init__(self, text):
        header, table, *lines = (line.rstrip() for line in text.splitlines())
        self.id = re.search(r"#(\w+)", header)[1]
        self.game = "holdem" if "Hold'em" in header else "omaha" + "-hi-lo" * ("Hi/Lo" in header)
        self.button = int(re.search(r"Seat #(\d+) is the button", table)[1])
        self.seats, self.actions, self.board, self.last_board = {}, [], [], []
        self.street, self.added, self.runs = defaultdict(Decimal), Decimal(0), []
        self.big_blind = amounts(re.search(r"/([^ )]+)[^/]*\) - ", header)[1])[0]
        for line in lines:
            self.read(line)
            if TOTAL.match(line):
                break
        self.end_street()
        self.left = {name: seat for name, seat in self.seats.items() if not seat.folded_on}
        self.name_positions()

    def read(self, line):
        if seat := re.fullmatch(rf"Seat (\d+): (.*) \({AMOUNT} in chips\)", line):
            self.seats[seat[2]] = Seat(int(seat[1]), *amounts(seat[3]))
            return
        for name in sorted(self.seats, key=len, reverse=True):
            if line.startswith(name) and (deed := DEED.match(line, len(name))):
                self.act(name, deed[1] or deed[2], line[deed.end() :])
                return
            if re.fullmatch(rf"Dealt to {re.escape(name)} \[[^]]*\]", line):
                self.seats[name].hole = cards(line)[-len(line.rsplit("[")[-1].split()) :]
                return
        if re.match(r"\*\*\* (\w+ )?RIVER \*\*\* \[", line):
            self.runs.append(cards(line))
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN|RIVER) \*\*\* \[", line):
            self.end_street()
            self.board = cards(line)
        elif line.startswith("Cash Drop to Pot"):
            self.added += amounts(line)[0]
        elif TOTAL.match(line):
            total, *fees = line.split("|")
            self.pot, self.fees = amounts(total)[0], sum(amounts(" ".join(fees)))

    def act(self, name, verb, rest):
        seat = self.seats[name]
        if verb == "shows":
            seat.hole = cards(rest)
        elif verb == "collected":
            seat.collected += amounts(rest)[0]
        elif "ash" in verb:
            seat.cashed_out = True
            seat.outside += sum(amounts(rest)[:1]) * (-1 if verb.startswith("Pays") else 1)
        else:
            self.bet(name, verb, sum(amounts(rest)[-1:]))

    def bet(self, name, verb, amount):
        seat, street = self.seats[name], STREETS[len(self.board)]
        if verb in ("raises", "straddle"):
            amount -= self.street[name]
        dead = {"posts missed blind": amount, "posts small & big blinds": amount / 3}.get(verb, 0)
        live = 0 if verb == "posts the ante" else amount - dead
        if verb == "posts the ante":
            seat.ante += amount
        else:
            seat.dead += dead
            self.street[name] += live
        if verb == "folds":
            seat.folded_on = street
        pot = self.added + sum(action[2] for action in self.actions)
        self.actions.append((street, name, amount, pot, verb, live))
        self.last_board = self.board

    def end_street(self):
        called = sorted([0, 0, *self.street.values()])[-2]
        for name, amount in self.street.items():
            self.seats[name].live += min(amount, called)
        self.street.clear()

    def turn(self, name):
        """A player's place in the order of play after the flop."""
        return self.seats[name].number <= self.button, self.seats[name].number

    def name_positions(self):
        """The dealer leaves no blind dead, so the seats alone tell."""
        order = sorted(self.seats, key=self.turn)
        late = ["EP"] * 9 + ["LJ", "HJ", "CO", "BTN"]
        names = ["BB", "SB"] if len(order) == 2 else ["SB", "BB", *late[2 - len(order) :]]
        for name, position in zip(order, names, strict=True):
            self.seats[name].position = position

    def expected_nets(self):
        nets = {name: float(seat.net) for name, seat in self.seats.items()}
        known = all(seat.hole for seat in self.left.values())
        if len(self.left) < 2 or len(self.last_board) == 5 or not known:
            return nets
        unshared = {name: seat.live + seat.ante for name, seat in self.seats.items()}
        worth, extra = defaultdict(float), self.pot - sum(unshared.values())
        while contenders := [name for name in self.left if unshared[name]]:
            least = min(unshared[name] for name in contenders)
            if all(unshared[name] == least for name in contenders):
                least = self.pot
            size, extra = extra + sum(min(own, least) for own in unshared.values()), 0
            unshared = {name: max(own - least, 0) for name, own in unshared.items()}
            for name, equity in zip(contenders, self.equities(contenders), strict=True):
                worth[name] += equity * float(size * (1 - self.fees / self.pot))
        return nets | {
            name: worth[name] - float(seat.put_in)
            for name, seat in self.left.items()
            if not seat.cashed_out
        }

    def equities(self, contenders, board=None, dead=None):
        """By trying every river. Earlier streets have too many boards, and ask `equity`."""
        holes, board = [self.seats[name].hole for name in contenders], board or self.last_board
        if dead is None:
            dead = [c for name, s in self.left.items() if name not in contenders for c in s.hole]
        if len(board) == 5:
            return map(float, plain_games.shares(self.game, holes, board))
        if len(holes) == 1:
            return [1]
        if len(board) < 4:
            players = ["".join(hole) for hole in holes]
            return pokertables.equity(players, board, dead, game=self.game)["Equity"]
        rivers = set(plain.DECK) - {*board, *dead, *(card for hole in holes for card in hole)}
        shares = [plain_games.shares(self.game, holes, [*board, river]) for river in rivers]
        return [float(sum(own) / len(rivers)) for own in zip(*shares, strict=True)]
