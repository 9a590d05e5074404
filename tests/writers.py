"""The dealer's hands, written out as each format has them.

hands = writers.deal(100, game="omaha", wild=True)
text = writers.WRITERS["Winamax"].file(hands)      # of those that the format can tell
"""

import csv
import io
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple
from xml.sax.saxutils import escape

import dealer

HERO = dealer.HEROES["PokerStars"]
_DEED = re.compile(
    r"(.*): (?:posts (?:the )?)?(ante|small &|small|big|fold|check|call|bet|raise)[^:0-9]*"
    r"([0-9.]+)?(?: to \$?([0-9.]+))?( and is all-in)?"
)
_STREET = re.compile(r"\*\*\* (FIRST |SECOND )?(FLOP|TURN|RIVER) \*\*\* (\[.*\])")


class Step(NamedTuple):
    """A deed, or a street with its board so far."""

    kind: str
    player: object = None
    adds: Decimal = 0
    to: Decimal = 0
    by: Decimal = 0
    all_in: bool = False
    board: tuple = ()
    run: int = 1

    @property
    def new(self):
        return self.board if self.kind == "flop" else self.board[-1:]

    def cards(self, gap=" "):
        old = f"[{' '.join(self.board[:-1])}]{gap}" * (self.kind != "flop")
        return f"{old}[{' '.join(self.new)}]"


class Hand(dealer.Hand):
    """With no cash-out. `told` notes what happened, in money and no longer in cents."""

    def pay(self):
        self.rarely = lambda: False
        super().pay()

    def worth(self, cents):
        return Decimal(self.money(cents).strip("$"))

    def sit(self):
        super().sit()
        for player in self.players:
            player.start = self.worth(player.stack)

    def renumber(self, number):
        self.stars, self.number = self.stars.replace(str(self.number), str(number)), number

    def told(self):
        self.stars = self.text()
        self.time = datetime.strptime(self.lines[0][-22:-3], "%Y/%m/%d %H:%M:%S")
        self.seats = sorted(self.players, key=lambda player: player.seat)
        self.button, self.small, self.big = self.players[-1], self.worth(50), self.worth(100)
        self.shown = self.left if len(self.left) > 1 else []
        self.steps, named, staked = [], {p.name: p for p in self.players}, {}
        for line in self.lines:
            if street := _STREET.fullmatch(line):
                board, staked = tuple(re.findall(r"\w\w", street[3])), {}
                run = 1 + (street[1] == "SECOND ")
                self.steps.append(Step(street[2].lower(), board=board, run=run))
            elif (deed := _DEED.fullmatch(line)) and deed[1] in named:
                name, kind, stated = deed[1], deed[2], Decimal(deed[3] or 0)
                had = staked.get(name, 0)
                adds = Decimal(deed[4]) - had if deed[4] else stated
                staked[name] = had + {"ante": 0, "small &": self.big}.get(kind, adds)
                self.steps.append(
                    Step(kind, named[name], adds, staked[name], stated, bool(deed[5]))
                )
        for player in self.players:
            bet = sum(step.adds for step in self.steps if step.player is player)
            player.back = self.worth(player.stack) - player.start + bet
            player.wins = self.worth(player.won)
        self.winners = [player for player in self.players if player.won]
        self.returned = [player for player in self.players if player.back]
        self.pot = self.worth(self.dead + sum(player.staked for player in self.players))
        self.rake = self.pot - sum(player.wins for player in self.players)
        self.posts = [
            step for step in self.steps if step.kind in ("ante", "small", "big", "small &")
        ]
        self.play = self.steps[len(self.posts) :]
        self.hero, self.is_omaha = named[HERO], self.game != "holdem"
        return self


def deal(count, seed=0, *, game="holdem", tournament=False, wild=False, names=dealer.NAMES):
    rng, first = random.Random(seed), 200_000_000_000 + 10_000_000 * seed
    return [
        Hand(rng, first + place, "PokerStars", game, tournament, names, wild).told()
        for place in range(count)
    ]


def _said(steps, words, name=lambda player: player.name, all_in=""):
    """A line for each step, from a template for each kind."""
    lines = []
    for s in steps:
        line = words[s.kind].format(p=s.player and name(s.player), s=s, dead=s.adds - s.to)
        lines.append(line + all_in * s.all_in)
    return lines


def _with_streets(steps, words, street, **how):
    return [street(s) if s.board else _said([s], words, **how)[0] for s in steps]


def _priced(hand, words, form):
    """With each <amount> in the cash game's form."""
    return {k: re.sub("<(.*?)>", _form(hand, form, r"{\1}"), w) for k, w in words.items()}


def _form(hand, form, amount):
    return f"{amount}" if hand.tournament else form.format(amount)


_PLAIN = {
    "ante": "{p} posts ante <s.adds>",
    "small": "{p} posts small blind <s.adds>",
    "big": "{p} posts big blind <s.adds>",
    "fold": "{p} folds",
    "check": "{p} checks",
    "call": "{p} calls <s.adds>",
    "bet": "{p} bets <s.adds>",
    "raise": "{p} raises <s.by> to <s.to>",
}


def coinpoker(h):
    def m(amount):
        return _form(h, "₮{}", amount)

    def name(player):
        return "Hero" if player is h.hero else player.name

    words = _PLAIN | {"small &": "{p} posts small & big blinds <s.adds>"}
    words = {k: w.replace("{p}", "{p}:") for k, w in _priced(h, words, "₮{}").items()}
    runs = ["FIRST ", "SECOND "] if len(h.boards) > 1 else [""]
    table = "Tournament '₮5 Turbo' '88'" if h.tournament else "Table 'Vesta'"
    lines = [
        f"CoinPoker Hand #{h.number}: {'PLO 4' if h.is_omaha else 'NLH'} "
        f"({m(h.small)}/{m(h.big)}) {h.time:%Y/%m/%d %H:%M:%S} UTC",
        f"{table} 9-max Seat #{h.button.seat} is the button",
        *(f"Seat {p.seat}: {name(p)} ({m(p.start)} in chips)" for p in h.seats),
        *_said(h.posts, words, name),
        "*** HOLE CARDS ***",
        *(f"Dealt to {name(p)}" + f" [{' '.join(p.hole)}]" * (p is h.hero) for p in h.seats),
    ]
    for s in h.play:
        if s.board:
            lines.append(f"*** {runs[s.run - 1] * (len(runs) > 1)}{s.kind.upper()} *** {s.cards()}")
        else:
            lines += (
                [f"{name(s.player)}: ALLIN {m(s.adds)}"] if s.all_in else _said([s], words, name)
            )
    return [
        *lines,
        *(f"{name(p)}: RETURN {m(p.back)}" for p in h.returned),
        "*** SHOWDOWN ***",
        *(f"{name(p)}: shows [{' '.join(p.hole)}] (One Pair)" for p in h.shown),
        *(f"{name(p)} collected {m(p.wins)} from pot" for p in h.winners),
        "*** SUMMARY ***",
        f"Total pot {m(h.pot)} | Rake {m(h.rake)}",
        f"{runs[0]}Board [ {' '.join(h.boards[0])} ]",
        f"Game ended: {h.time:%Y/%m/%d %H:%M:%S} UTC",
        *(f"Seat {p.seat}: {name(p)} folded before Flop (didn't bet)" for p in h.seats if p.folded),
    ]


def winamax(h):
    def m(amount):
        return _form(h, "{}€", amount)

    late = (
        "{p} posts small blind <dead> out of position\n{p} posts big blind <s.to> out of position"
    )
    words, how = _priced(h, _PLAIN | {"small &": late}, "{}€"), {"all_in": " and is all-in"}
    kind = 'Tournament "Daily" buyIn: 4€ + 1€ level: 4' if h.tournament else "CashGame"
    back = sum(p.back for p in h.players)
    return [
        f"Winamax Poker - {kind} - HandId: #77-{h.number}-1 - "
        f"{'Omaha pot' if h.is_omaha else 'Holdem no'} limit ({m(h.small)}/{m(h.big)}) - "
        f"{h.time:%Y/%m/%d %H:%M:%S} UTC",
        f"Table: 'Vesta{'(88)#01' * h.tournament}' 9-max (real money) "
        f"Seat #{h.button.seat} is the button",
        *(f"Seat {p.seat}: {p.name} ({m(p.start)})" for p in h.seats),
        "*** ANTE/BLINDS ***",
        *_said(h.posts, words, **how),
        f"Dealt to {HERO} [{' '.join(h.hero.hole)}]",
        "*** PRE-FLOP *** ",
        *_with_streets(h.play, words, lambda s: f"*** {s.kind.upper()} *** {s.cards('')}", **how),
        *(f"{p.name} shows [{' '.join(p.hole)}] (One pair : 9)" for p in h.shown),
        *(f"{p.name} collected {m(p.wins + p.back)} from pot" for p in h.seats if p.wins + p.back),
        "*** SUMMARY ***",
        f"Total pot {m(h.pot - h.rake + back)} | " + (f"Rake {m(h.rake)}" if h.rake else "No rake"),
        *[f"Board: [{' '.join(h.boards[0])}]"] * bool(h.boards[0]),
        *(f"Seat {p.seat}: {p.name} won {m(p.wins + p.back)}" for p in h.winners),
    ]


def wpn(h):
    def m(amount):
        return _form(h, "${}", f"{amount:.2f}")

    def street(s):
        return f"*** {s.kind.upper()}{f' {s.run}' * (len(h.boards) > 1)} *** {s.cards()}"

    words = {kind: w.replace("posts small", "posts the small") for kind, w in _PLAIN.items()}
    words |= {"big": "{p} posts the big blind <s.adds>", "small &": "{p} posts dead <s.adds>"}
    words = _priced(h, words | {"raise": "{p} raises <s.adds> to <s.to>"}, "${}")
    game = "Omaha(Pot Limit)" if h.is_omaha else "Holdem(No Limit)"
    stakes, how = f"{m(h.small)}/{m(h.big)}", {"all_in": " and is all-in"}
    title = (
        f"Tournament #88 - {game} - Level 4 ({stakes})" if h.tournament else f"{game} - {stakes} "
    )
    fates = {p: f"showed [{' '.join(p.hole)}]" if h.shown else "did not show" for p in h.winners}
    return [
        f"{'Game ' * h.tournament}Hand #{h.number} - {title}- {h.time:%Y/%m/%d %H:%M:%S} UTC",
        f"Vesta 9-max Seat #{h.button.seat} is the button",
        *(f"Seat {p.seat}: {p.name} ({m(p.start)})" for p in h.seats),
        *_said(h.posts, words, **how),
        "*** HOLE CARDS ***",
        f"Dealt to {HERO} [{' '.join(h.hero.hole)}]",
        *_with_streets(h.play, words, street, **how),
        *(f"Uncalled bet ({m(p.back)}) returned to {p.name}" for p in h.returned),
        *(f"{p.name} shows [{' '.join(p.hole)}] (a pair [9c 9d])" for p in h.shown),
        *(f"{p.name} collected {m(p.wins)} from main pot" for p in h.winners if h.shown),
        "*** SUMMARY ***",
        f"Total pot {m(h.pot - h.rake)}" + f" | Rake {m(h.rake)} | JP Fee {m(0)}" * bool(h.rake),
        *(f"Seat {p.seat}: {p.name} {fate} and won {m(p.wins)}" for p, fate in fates.items()),
        *(f"Seat {p.seat}: {p.name} folded on the Pre-Flop" for p in h.seats if p.folded),
    ]


def eights(h):
    """As the German client has it."""

    def m(amount):
        return f"{amount:,} $".translate({ord(","): ".", ord("."): ","})

    def cards(names):
        suits = {"c": "Kreuz", "d": "Karo", "h": "Herz", "s": "Pik"}
        return f"[ {', '.join(rank.replace('T', '10') + suits[suit] for rank, suit in names)} ]"

    def line(s):
        if s.board:
            return f"** Dealing {s.kind} ** {cards(s.new)}"
        if s.kind == "small &":
            return f"{s.player.name} posts dead blind [{m(s.adds - s.to)} + {m(s.to)}]"
        return _PLAIN[s.kind].split(" <")[0].format(p=s.player.name) + f" [{m(s.adds)}]" * bool(
            s.adds
        )

    game = "Pot Limit Omaha" if h.is_omaha else "No Limit Holdem"
    return [
        f"#Game No : {h.number}",
        f"***** 888poker Hand History for Game {h.number} *****",
        f"{m(h.small)}/{m(h.big)} Blinds {game} - *** {h.time:%d %m %Y %H:%M:%S}",
        "Tournament #88 4 $ + 1 $ - " * h.tournament + "Table Vesta 9 Max (Real Money)",
        f"Seat {h.button.seat} is the button",
        f"Total number of players : {len(h.seats)}",
        *(f"Seat {p.seat}: {p.name} ( {m(p.start)} )" for p in h.seats),
        *map(line, h.posts),
        "** Dealing down cards **",
        f"Dealt to {HERO} {cards(h.hero.hole)}",
        *map(line, h.play),
        "** Summary **",
        *(f"{p.name} shows {cards(p.hole)}" for p in h.shown),
        *(f"{p.name} collected [ {m(p.wins)} ]" for p in h.winners),
    ]


def ignition(h):
    def m(amount):
        return _form(h, "${}", f"{amount:,}")

    def name(player):
        spots = ["Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 6))]
        spot = (
            spots[h.players.index(player) + (len(h.players) == 2)]
            if player is not h.button
            else "Dealer"
        )
        return spot + " [ME]" * (player is h.hero)

    def line(s):
        if s.board:
            return f"*** {s.kind.upper()} *** {s.cards()}"
        posts = {"ante": "Ante chip", "small": "Small blind", "big": "Big blind"}
        word = (posts | {"small &": "Posts dead chip"}).get(s.kind)
        if s.all_in and not word:
            word = "All-in" + "(raise)" * (s.kind == "raise")
        amounts = f" {m(s.adds)}" * bool(s.adds) + f" to {m(s.to)}" * (s.kind == "raise")
        return f"{name(s.player)} : {word or s.kind.title() + 's'}{amounts}"

    game = "OMAHA" if h.is_omaha else "HOLDEM"
    title = f" TBL#7 {game} {'Pot' if h.is_omaha else 'No'} Limit"
    if h.tournament:
        title = f": {game} Tournament #88 TBL#7, Normal- Level 4 ({h.small}/{h.big})"
    stakes = [f"Table Info: Version: 1, Type: MVS, Stakes: {m(h.small)}-{m(h.big)}, Table: 7"]
    return [
        f"Ignition Hand #{h.number}{title} - {h.time:%Y-%m-%d %H:%M:%S}",
        *stakes * (not h.tournament),
        *(f"Seat {p.seat}: {name(p)} ({m(p.start)} in chips)" for p in h.seats),
        f"{name(h.button)} : Set dealer [{h.button.seat}] ",
        *map(line, h.posts),
        "*** HOLE CARDS ***",
        *(f"{name(p)} : Card dealt to a spot [{' '.join(p.hole)}] " for p in h.seats),
        *map(line, h.play),
        *(f"{name(p)} : Return uncalled portion of bet {m(p.back)}" for p in h.returned),
        *(f"{name(p)} : Showdown [{' '.join(h.boards[0])}] (One pair)" for p in h.shown),
        *(f"{name(p)} : Hand result {m(p.wins)}" for p in h.winners),
        "*** SUMMARY ***",
        f"Total Pot({m(h.pot)})",
        *(f"Seat+{p.seat}: {name(p)} Folded on the FLOP" for p in h.seats if p.folded),
    ]


def ipoker(h):
    def m(amount):
        return _form(h, "{}€", f"{amount:,}".replace(",", " ").replace(".", ","))

    def cards(names):
        return " ".join(suit.upper() + rank.replace("T", "10") for rank, suit in names)

    def name(player):
        return escape(player.name, {'"': "&quot;"})

    types = {"fold": 0, "small": 1, "big": 2, "call": 3, "check": 4, "bet": 5, "ante": 15}
    lines = [
        f' <game gamecode="{h.number}">\n  <general>',
        f"   <startdate>{h.time:%d.%m.%Y %H:%M:%S}</startdate>",
        *[f"<smallblind>{h.small}</smallblind><bigblind>{h.big}</bigblind>"] * h.tournament,
        *(
            f'    <player win="{m(p.wins)}" chips="{m(p.start)}" seat="{p.seat}" '
            f'dealer="{int(p is h.button)}" name="{name(p)}"/>'
            for p in h.seats
        ),
        '  </general>\n  <round no="0">',
    ]
    pockets = ['  </round>\n  <round no="1">']
    for p in h.seats:
        hole = cards(p.hole) if p is h.hero or p in h.shown else " ".join("X" * len(p.hole))
        pockets.append(f'   <cards type="Pocket" player="{name(p)}">{hole}</cards>')
    number, steps = 0, []
    for s in h.steps:
        if s.board:
            steps.append(
                f'  </round>\n  <round no="{len(s.board) - 1}">\n'
                f'   <cards type="{s.kind.title()}">{cards(s.new)}</cards>'
            )
        else:
            kind = 7 if s.all_in and s in h.play else types.get(s.kind, 23)
            amount, number = m(s.to if kind == 23 else s.adds), number + 1
            steps.append(
                f'   <action no="{number}" sum="{amount}" type="{kind}" player="{name(s.player)}"/>'
            )
    return [
        *lines,
        *steps[: len(h.posts)],
        *pockets,
        *steps[len(h.posts) :],
        "  </round>\n </game>",
    ]


def _session(hands, texts):
    h = hands[0]
    game = ("Omaha PL" if h.is_omaha else "Holdem NL") + " 0,50€/1€" * (not h.tournament)
    facts = {"client_version": "23.5.1.8", "gametype": game, "tablename": "Vesta", "tablesize": 9}
    facts |= {"currency": "EUR", "nickname": HERO, "gamecount": len(hands)}
    facts |= {"tournamentcode": 88} if h.tournament else {}
    header = "".join(f"  <{name}>{fact}</{name}>\n" for name, fact in facts.items())
    games = "\n".join(texts)
    return f'<session sessioncode="1">\n <general>\n{header} </general>\n{games}\n</session>\n'


def pokernow(h):
    def name(player):
        return f'"{player.name} @ id{_lasting_id(player)}"'

    def cards(names):
        suits = dict(zip("cdhs", "♣♦♥♠", strict=True))
        return ", ".join(rank.replace("T", "10") + suits[suit] for rank, suit in names)

    def street(s):
        old = cards(s.board[:-1]) * (s.kind != "flop")
        return f"{s.kind.title()}{' (second run)' * (s.run - 1)}: {old} [{cards(s.new)}]"

    words = _PLAIN | {
        "ante": "{p} posts an ante of <s.adds>",
        "small": "{p} posts a small blind of <s.adds>",
        "big": "{p} posts a big blind of <s.adds>",
        "call": "{p} calls <s.to>",
        "raise": "{p} raises to <s.to>",
    }
    words, how = _priced(h, words, "{}"), {"name": name, "all_in": " and go all in"}
    game = "Pot Limit Omaha Hi" if h.is_omaha else "No Limit Texas Hold'em"
    entries = [
        f"-- starting hand #4 (id: {h.number})  ({game}) (dealer: {name(h.button)}) --",
        "Player stacks: " + " | ".join(f"#{p.seat} {name(p)} ({p.start})" for p in h.seats),
        f"Your hand is {cards(h.hero.hole)}",
        *_with_streets(h.steps, words, street, **how),
        *(f"Uncalled bet of {p.back} returned to {name(p)}" for p in h.returned),
        *(f"{name(p)} shows a {cards(p.hole)}." for p in h.shown),
        *(f"{name(p)} collected {p.wins} from pot" for p in h.winners),
        "-- ending hand #4 --",
    ]
    rows, stamp = io.StringIO(), f"{h.time:%Y-%m-%dT%H:%M:%S}.000Z"
    for place, entry in reversed(list(enumerate(entries))):
        csv.writer(rows, lineterminator="", quoting=csv.QUOTE_ALL).writerow([entry])
        rows.write(f",{stamp},{h.number}{place:03}\n")
    return [rows.getvalue()[:-1]]


def _lasting_id(player):
    return player.name.encode().hex()[:20]


def phh(h):
    """As the public data set has it: with no winnings where the cards can say."""

    def posted(kind):
        whole = {"ante": h.worth(12), "small": h.small, "big": h.big}[kind]
        posters = [s.player for s in h.posts if s.kind == kind]
        return [whole * (p in posters) for p in h.players][:: -1 if len(h.players) == 2 else 1]

    number = {player: f"p{place + 1}" for place, player in enumerate(h.players)}
    words = {"fold": "{p} f", "check": "{p} cc", "call": "{p} cc"}
    words |= dict.fromkeys(["bet", "raise"], "{p} cbr {s.to}")
    actions = [
        *(f"d dh {number[p]} {'??' * len(p.hole)}" for p in h.players),
        *_with_streets(h.play, words, lambda s: f"d db {''.join(s.new)}", name=number.get),
        *(f"{number[p]} sm {''.join(p.hole)}" for p in h.shown),
    ]
    blinds = [h.small, h.big, *[0] * (len(h.players) - 2)]
    lists = {
        "antes": posted("ante"),
        "blinds_or_straddles": blinds,
        "starting_stacks": [p.start for p in h.players],
        "seats": [p.seat for p in h.players],
        "winnings": [p.wins * (h.rake > 0 or len(h.winners) > 1) for p in h.players],
    }
    return [
        f"[{h.number}]",
        f"variant = '{'PO' if h.is_omaha else 'NT'}'",
        "ante_trimming_status = false",
        *(f"{key} = [{', '.join(map(str, values))}]" for key, values in lists.items()),
        f"min_bet = {h.big}",
        f"actions = {actions}",
        f"venue = 'PHH'\ntime = {h.time:%H:%M:%S}\nday = {h.time.day}\nmonth = {h.time.month}",
        f"year = {h.time.year}\nhand = {h.number}\nseat_count = 9\ntable = 'Vesta'",
        f"players = {json.dumps([p.name for p in h.players])}",
        "level = 4\nevent = '88'" if h.tournament else "currency_symbol = '$'",
        "time_zone_abbreviation = 'UTC'",
    ]


def ohh(h):
    def action(player, name, amount=0, **more):
        return {"player_id": player.seat * 7, "action": name, "amount": float(amount), **more}

    rounds = [{"street": "Preflop", "cards": "", "actions": []}]
    rounds[0]["actions"].append(action(h.hero, "Dealt Cards", cards=h.hero.hole))
    posts = {"ante": "Post Ante", "small": "Post SB", "big": "Post BB"}
    for s in h.steps:
        if s.board:
            rounds.append({"street": s.kind.title(), "cards": s.new, "actions": []})
        else:
            name = posts.get(s.kind, s.kind.title())
            rounds[-1]["actions"].append(action(s.player, name, s.adds, is_allin=s.all_in))
    shows = [action(p, "Shows Cards", cards=p.hole) for p in h.shown]
    wins = [{"player_id": p.seat * 7, "win_amount": float(p.wins)} for p in h.winners]
    hand = {
        "spec_version": "1.4.6",
        "site_name": "OHH",
        "game_number": str(h.number),
        "start_date_utc": f"{h.time:%Y-%m-%dT%H:%M:%S}Z",
        "table_name": "Vesta",
        "game_type": "Omaha" if h.is_omaha else "Holdem",
        "table_size": 9,
        "currency": "USD",
        "small_blind_amount": float(h.small),
        "big_blind_amount": float(h.big),
        "dealer_seat": h.button.seat,
        "hero_player_id": h.hero.seat * 7,
        "tournament": h.tournament,
        "tournament_info": {"tournament_number": "88"},
        "bet_limit": {"bet_type": "PL" if h.is_omaha else "NL"},
        "players": [
            {"id": p.seat * 7, "seat": p.seat, "name": p.name, "starting_stack": float(p.start)}
            for p in h.seats
        ],
        "rounds": [*rounds, {"street": "Showdown", "actions": shows}],
        "pots": [{"amount": float(h.pot), "rake": float(h.rake), "player_wins": wins}],
    }
    return [json.dumps({"ohh": hand}, indent=4)]


@dataclass(frozen=True)
class Writer:
    lines: Callable
    suffix: str = ".txt"
    lacks: str = ""
    """What it has no words for."""
    joined: Callable = lambda _, texts: "\n\n\n".join(texts) + "\n"

    def can_tell(self, hand):
        has = {
            "runs": len(hand.boards) > 1,
            "dead-blinds": any(step.kind == "small &" for step in hand.posts),
            "rake": not hand.tournament,
        }
        return not any(has[need] for need in self.lacks.split())

    def file(self, hands):
        told = list(filter(self.can_tell, hands))
        return self.joined(told, ["\n".join(self.lines(hand)) for hand in told])


WRITERS = {
    "PokerStars": Writer(lambda hand: [hand.stars.strip().replace(" ET\n", " UTC\n")]),
    "CoinPoker": Writer(coinpoker),
    "Winamax": Writer(winamax, lacks="runs"),
    "WPN": Writer(wpn),
    "888": Writer(eights, lacks="runs"),
    "Ignition": Writer(ignition, lacks="runs"),
    "iPoker": Writer(ipoker, ".xml", "runs dead-blinds", _session),
    "PokerNow": Writer(
        pokernow, ".csv", "rake", lambda _, texts: "\n".join(["entry,at,order", *texts[::-1], ""])
    ),
    "PHH": Writer(phh, ".phhs", "runs dead-blinds"),
    "OHH": Writer(ohh, ".ohh", "dead-blinds"),
}
