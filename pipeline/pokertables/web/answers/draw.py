"""Draw: the holds of five cards, and a video poker game's return."""

from starlette.datastructures import QueryParams

from pokertables.cards.card import NAMES
from pokertables.cards.deck import Deck
from pokertables.errors import choose
from pokertables.models import kernel_inputs
from pokertables.questions.draw import ABOUT_BEATS, draw
from pokertables.video_poker import analysis, game_file
from pokertables.warehouse.folder import Dir, Folder


def cards_of(deck: Deck) -> list[dict[str, object]]:
    return [{"name": NAMES[face], "isWild": deck.is_wild(face)} for face in deck.cards]


def machines() -> list[dict[str, object]]:
    games = {name: game_file.load(name) for name in game_file.shipped()}
    return [
        {
            "name": name,
            "title": game.title,
            "cards": cards_of(game.deck),
            "pays": [{"line": line.name, "pays": float(line.pays)} for line in game.lines],
        }
        for name, game in games.items()
    ]


def _machine(query: QueryParams) -> tuple[str, dict[str, str]]:
    """Only a shipped game's name: a path is never opened."""
    name = choose(query.get("game", ""), game_file.shipped(), "game")
    changes = (change.partition("=") for change in query.getlist("pay"))
    return name, {line: pay for line, _, pay in changes}


def five_card_draw(query: QueryParams, dir: Dir) -> object:
    discards = int(choose(query.get("discards", "3"), "345", "limit on discards"))
    rows = draw(query.get("cards", ""), discards, dir=dir)
    names = kernel_inputs.scorer(Folder.find(dir)).hand_names
    columns = zip(names, rows.columns[-len(names) :], strict=True)
    return {
        "rows": rows.to_dicts(),
        "categories": [{"Hand": name, "column": column} for name, column in columns][::-1],
        "about": ABOUT_BEATS,
    }


def holds(query: QueryParams, dir: Dir) -> object:
    name, pays = _machine(query)
    rows = analysis.hold(name, query.get("cards"), pays, dir=dir)
    return {
        "rows": rows.unique("Hold", maintain_order=True).to_dicts(),  # Either joker is one hold.
        "about": f"Value is the mean pay for each coin bet. {analysis.TIE_RULE}",
    }


def game_return(query: QueryParams, dir: Dir) -> object:
    name, pays = _machine(query)
    return {
        "lines": analysis.analyze(name, pays, dir=dir).to_dicts(),
        "summary": analysis.analyze(name, pays, summary=True, dir=dir).row(0, named=True),
    }
