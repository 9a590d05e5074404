"""A seeded dealer of hand histories, as PokerStars and GGPoker write them. Money is in cents.

text = dealer.history(500, seed=1)       # PokerStars cash Hold'em, with the hero "Ada"
files = dealer.save(folder, 600)         # both sites, cash and tournaments, and some Omaha
"""

import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import plain
import plain_games

HEROES = {"PokerStars": "Ada", "GGPoker": "Hero"}
NAMES = ["river_rat", "Kit 77", "nit&run", "Zoë", "Big Slick", "limpet", "o'mara", "Tex", "vik"]
AWKWARD_NAMES = [
    "a",
    "a: folds",
    "a: calls $5",
    "=1+1",
    "Zoë (2)",
    "Seat 1: b",
    "Dealt to me",
    "x [Ah Kd]",
    "<b>'\"; --",
    "007",
    "Total pot 5",
    "b collected",
    "*** FLOP ***",
    "王小明",
]
GAMES = {  # The cards in a hole, the rules, and the game's name at each site.
    "holdem": (2, "holdem", "Hold'em No Limit", "Hold'em No Limit"),
    "omaha": (4, "omaha", "Omaha Pot Limit", "PLO"),
    "omaha-5": (5, "omaha", "5 Card Omaha Pot Limit", "PLO-5"),
    "omaha-6": (6, "omaha", "6 Card Omaha Pot Limit", "PLO-6"),
    "omaha-hi-lo": (4, "omaha-hi-lo", "Omaha Hi/Lo Pot Limit", None),
}
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}


@dataclass(eq=False)
class Player:
    name: str
    seat: int
    stack: int
    hole: list
    street: int = 0
    staked: int = 0
    folded: bool = False
    won: int = 0


@dataclass
class Hand:
    rng: random.Random
    number: int
    site: str
    game: str
    tournament: bool
    names: list
    wild: bool
    lines: list = field(default_factory=list)
    dead: int = 0

    def money(self, cents):
        whole, part = divmod(cents, 100)
        if self.tournament:
            return f"{cents:,}" if self.site == "GGPoker" else str(cents)
        digits = f"{whole:,}" if self.site == "GGPoker" else str(whole)
        return f"${digits}" + (f".{part:02}" if part else "")

    def rarely(self):
        return self.rng.random() < (0.2 if self.wild else 0.01)

    def text(self):
        self.sit()
        self.post()
        self.lines.append("*** HOLE CARDS ***")
        for player in sorted(self.players, key=lambda player: player.seat):
            if player.name == HEROES[self.site]:
                self.lines.append(f"Dealt to {player.name} [{' '.join(player.hole)}]")
            elif self.site == "GGPoker":
                self.lines.append(f"Dealt to {player.name} ")
        self.boards = [[]]
        self.bet(self.players[-1:] + self.players[:-1] if len(self.players) == 2 else None)
        while len(self.left) > 1 and len(self.boards[0]) < 5:
            if sum(player.stack > 0 for player in self.left) < 2:
                self.run_out()
            else:
                self.deal(self.boards[0], "")
                self.bet(self.players)
        self.pay()
        return "\n".join(self.lines) + "\n"

    @property
    def left(self):
        return [player for player in self.players if not player.folded]

    def sit(self):
        """`players` go round from the button's left, so the button is last."""
        rng, (size, self.rules, *titles) = self.rng, GAMES[self.game]
        self.deck = rng.sample(DECK, len(DECK))
        count = rng.randint(2, min(9, 42 // size)) if self.wild else rng.choice([5, 6, 6, 6])
        names = rng.sample([HEROES[self.site], *rng.sample(self.names, count - 1)], count)
        seats = sorted(rng.sample(range(1, 10 if self.wild else 7), count))
        players = [
            Player(name, seat, self.stack(), [self.deck.pop() for _ in range(size)])
            for name, seat in zip(names, seats, strict=True)
        ]
        first = rng.randrange(count)
        self.players = players[first:] + players[:first]
        time = datetime(2026, 1, 5, 18) + timedelta(seconds=self.number * 47 % 4_000_000)
        stakes, when = f"({self.money(50)}/{self.money(100)}", f"{time:%Y/%m/%d %H:%M:%S}"
        if self.site == "GGPoker":
            game = f"Tournament #77, Daily $5 {titles[1]} - Level3" if self.tournament else ""
            header = f"Poker Hand #HD{self.number}: {game or titles[1] + ' '}{stakes}) - {when}"
        elif self.tournament:
            game = f"Tournament #88, $4.40+$0.60 USD {titles[0]} - Level IV {stakes})"
            header = f"PokerStars Hand #{self.number}: {game} - {when} ET"
        else:
            header = f"PokerStars Hand #{self.number}:  {titles[0]} {stakes} USD) - {when} ET"
        self.lines += [header, f"Table 'Vesta' 9-max Seat #{self.players[-1].seat} is the button"]
        self.lines += [f"Seat {p.seat}: {p.name} ({self.money(p.stack)} in chips)" for p in players]

    def stack(self):
        if self.wild:
            return self.rng.choice(
                [self.rng.randint(5, 150), *self.rng.sample(range(150, 9000), 7)]
            )
        return self.rng.choice([10_000, 10_000, self.rng.randint(4_000, 25_000)])

    def put(self, player, words, amount, live=True, dead=0):
        """`words` may hold {added} and {total}."""
        amount = min(amount, player.stack)
        player.stack -= amount
        player.street += (amount - dead) * live
        player.staked += amount - dead
        self.dead += dead
        said = words.format(added=self.money(amount), total=self.money(player.street))
        self.lines.append(f"{player.name}: {said}" + " and is all-in" * (player.stack == 0))

    def post(self):
        is_gg, has_extras = self.site == "GGPoker", not self.tournament and len(self.players) > 3
        if is_gg and not self.tournament and self.rarely():
            self.dead += 200
            self.lines.append(f"Cash Drop to Pot : total {self.money(200)}")
        if self.tournament and len(self.players) > 2:
            for player in self.players:
                self.put(player, "posts the ante {added}", 12, live=False)
        small, big = self.players[:2] if len(self.players) > 2 else self.players[::-1]
        for player, blind, amount in [(small, "small", 50), (big, "big", 100)]:
            if player.stack:
                self.put(player, f"posts {blind} blind {{added}}", amount)
        if has_extras and (late := self.players[-2]).stack > 400 and self.rarely():
            if is_gg:
                self.put(late, "posts missed blind {added}", 50, dead=50)
                self.put(late, "posts big blind {added}", 100)
                if self.rng.random() < 0.5:
                    self.put(late, "straddle {total}", 100)
            else:
                self.put(late, "posts small & big blinds {added}", 150, dead=50)

    def bet(self, order):
        waiting = list(order or self.players[2:] + self.players[:2])
        while waiting and len(self.left) > 1:
            player = waiting.pop(0)
            high = max(other.street for other in self.players)
            can_answer = any(other.stack for other in self.left if other is not player)
            if player.folded or not player.stack or not (can_answer or player.street < high):
                continue
            if self.act(player, high, can_answer):
                place = self.players.index(player)
                waiting = self.players[place + 1 :] + self.players[:place]
            if self.site == "PokerStars" and self.rarely():
                self.lines.append(f'{player.name} said, "{self.players[0].name}: bets $7"')
        self.return_uncalled()

    def act(self, player, high, can_answer):
        """Whether it was a bet or a raise."""
        owed, keen = high - player.street, self.keenness(player) + self.rng.gauss(0, 0.15)
        price = 0.62 + 0.25 * min(owed / 3000, 1) if owed else 0
        if keen > max(0.72, price + 0.12) and can_answer and player.stack > owed:
            pot = self.dead + sum(other.staked for other in self.players)
            more = min(max(100, (pot + owed) * 2 // 3), player.stack - owed)
            words = f"raises {self.money(more)} to {{total}}" if high else "bets {added}"
            self.put(player, words, owed + more)
            return True
        if not owed:
            self.lines.append(f"{player.name}: checks ")
        elif keen > price:
            self.put(player, "calls {added}", owed)
        else:
            player.folded = True
            self.lines.append(f"{player.name}: folds ")
        return False

    def keenness(self, player):
        if self.wild:
            return 0.4 + 0.6 * self.rng.random()
        low, high = sorted(map(plain.rank, player.hole[:2]))
        if not self.boards[0]:
            return (low + high) / 40 + 0.3 * (low == high)
        hits = sum(plain.rank(card) in (low, high) for card in self.boards[0])
        return 0.45 + 0.24 * hits + 0.2 * (low == high)

    def return_uncalled(self):
        second, first = sorted(self.players, key=lambda player: player.street)[-2:]
        if uncalled := first.street - second.street:
            first.stack += uncalled
            first.staked -= uncalled
            if not self.rarely():  # Older files have no such line.
                self.lines.append(f"Uncalled bet ({self.money(uncalled)}) returned to {first.name}")
        for player in self.players:
            player.street = 0

    def deal(self, board, run):
        before = f"[{' '.join(board)}] " if board else ""
        cards = [self.deck.pop() for _ in range(1 if board else 3)]
        board += cards
        self.lines.append(f"*** {run}{STREETS[len(board)]} *** {before}[{' '.join(cards)}]")

    def run_out(self):
        runs = ["FIRST ", "SECOND "] if not self.tournament and self.rarely() else [""]
        self.boards = [list(self.boards[0]) for _ in runs]
        for run, board in zip(runs, self.boards, strict=True):
            while len(board) < 5:
                self.deal(board, run)

    def pay(self):
        total = self.dead + sum(player.staked for player in self.players)
        rake = 0 if self.tournament or not self.boards[0] else min(total // 20, 300)
        if len(self.left) == 1:
            self.left[0].won = total - rake
        else:
            self.lines.append("*** SHOWDOWN ***" if self.site == "GGPoker" else "*** SHOW DOWN ***")
            self.lines += [f"{p.name}: shows [{' '.join(p.hole)}]" for p in self.left]
            self.share_out(total, rake)
        cashed = None
        if len(self.left) > 1 and not self.tournament and self.rarely():
            cashed = self.rng.choice(self.left)
            self.cash_out(cashed, total // 3)
        for player in self.left:
            if player.won and (player is not cashed or self.site == "GGPoker"):
                self.lines.append(f"{player.name} collected {self.money(player.won)} from pot")
        self.sum_up(total, rake)

    def cash_out(self, player, amount):
        if self.site == "PokerStars":
            fee = f"Cash Out Fee {self.money(1)}"
            self.lines.append(f"{player.name} cashed out the hand for {self.money(amount)} | {fee}")
        else:
            words = "Pays Cashout Risk" if player.won else "Receives Cashout"
            self.lines.append(f"{player.name}: Chooses to EV Cashout")
            self.lines.append(f"{player.name}: {words} ({self.money(amount)})")

    def share_out(self, total, rake):
        levels, below, paid = sorted({player.staked for player in self.left}), 0, 0
        for level in levels:
            top = level if level < levels[-1] else total
            pot = sum(max(min(p.staked, top) - below, 0) for p in self.players)
            pot += self.dead * (level == levels[0])
            contenders, below = [p for p in self.left if p.staked >= level], level
            for board in self.boards:
                shares = plain_games.shares(self.rules, [p.hole for p in contenders], board)
                for player, share in zip(contenders, shares, strict=True):
                    cents = int(share * pot * (total - rake) / total / len(self.boards))
                    player.won += cents
                    paid += cents
        max(self.left, key=lambda player: player.won).won += total - rake - paid

    def sum_up(self, total, rake):
        more = f" | Jackpot {self.money(0)} | Bingo {self.money(0)}" * (self.site == "GGPoker")
        self.lines.append("*** SUMMARY ***")
        self.lines.append(f"Total pot {self.money(total)} | Rake {self.money(rake)}{more}")
        runs = ["FIRST ", "SECOND "] if len(self.boards) > 1 else [""]
        for run, board in zip(runs, self.boards, strict=True):
            self.lines += [f"{run}Board [{' '.join(board)}]"] * bool(board)
        for player in sorted(self.players, key=lambda player: player.seat):
            fate = f"won ({self.money(player.won)})" if player.won else "lost"
            if player.folded:
                fate = "folded"
            elif len(self.left) > 1:
                fate = f"showed [{' '.join(player.hole)}] and {fate}"
            self.lines.append(f"Seat {player.seat}: {player.name} {fate}")


def hands(count, seed=0, *, site="PokerStars", game="holdem", tournament=False, wild=False):
    """Each hand's text. Seeds give different hand numbers.

    A `wild` table has awkward names, short stacks, side pots, and every oddity often.
    """
    rng, first = random.Random(seed), 200_000_000_000 + 10_000_000 * seed
    names = AWKWARD_NAMES if wild else NAMES
    return [
        Hand(rng, first + place, site, game, tournament, names, wild).text()
        for place in range(count)
    ]


def history(count, seed=0, **kind):
    """A file's text."""
    return "\n\n".join(hands(count, seed, **kind))


def save(folder, count=600, seed=0):
    """A player's folder of `count` hands in all, and its files."""
    sixth = count // 6
    kinds = {
        "stars cash.txt": (count - 4 * sixth, {}),
        "stars tournament.txt": (sixth, {"tournament": True}),
        "gg cash.txt": (2 * sixth, {"site": "GGPoker"}),
        "gg omaha.txt": (sixth, {"site": "GGPoker", "game": "omaha"}),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for place, (name, (size, kind)) in enumerate(kinds.items()):
        (folder / name).write_text(history(size, 4 * seed + place, **kind), encoding="utf-8")
    return [folder / name for name in kinds]
