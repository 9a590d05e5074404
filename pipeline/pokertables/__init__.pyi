# The whole public interface. Type checkers read this file, and so does __init__.py.
from . import video_poker as video_poker
from .cards.deck import Deck as Deck
from .database.connections import init_script as init_script
from .database.statements import connect as connect, sql as sql
from .database.tables import build as build, scan as scan, tables as tables
from .errors import PokerError as PokerError
from .exports.export import export as export
from .played.loading import load as load, unload as unload
from .questions.draw import draw as draw
from .questions.equity import equity as equity
from .questions.hits import hits as hits
from .questions.holdings import holdings as holdings
from .questions.luck import luck as luck
from .questions.odds import odds as odds, outlook as outlook
from .questions.predicates import (
    card_ranks as card_ranks,
    card_suits as card_suits,
    hand_strength as hand_strength,
    is_flush as is_flush,
    is_four_of_a_kind as is_four_of_a_kind,
    is_full_house as is_full_house,
    is_pair as is_pair,
    is_royal_flush as is_royal_flush,
    is_straight as is_straight,
    is_straight_flush as is_straight_flush,
    is_three_of_a_kind as is_three_of_a_kind,
    is_two_pair as is_two_pair,
)
from .questions.score import score as score
from .questions.showdown import showdown as showdown
from .questions.simplify import simplify as simplify
from .questions.simulate import simulate as simulate
from .questions.strength import strength as strength
from .web.server import serve as serve
