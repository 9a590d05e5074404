# The whole public interface. Type checkers read this file, and so does __init__.py.
from . import video_poker as video_poker
from .cards.deck import Deck as Deck
from .cards.games import GAMES as GAMES
from .cards.hand_text import card_names as card_names
from .cards.holdings import GRID as GRID
from .database.definitions import init_script as init_script
from .database.statements import connect as connect, sql as sql
from .database.tables import build as build, scan as scan, tables as tables
from .errors import PokerError as PokerError
from .exports.export import export as export
from .played.loading import load as load, loaded_files as loaded_files, unload as unload
from .questions.draw import ABOUT_BEATS as ABOUT_BEATS, draw as draw
from .questions.equity import equity as equity
from .questions.filters import NothingMatches as NothingMatches
from .questions.hits import hits as hits, hits_and_classes as hits_and_classes
from .questions.holdings import holdings as holdings, shortest_range as shortest_range
from .questions.luck import luck as luck, luck_verdict as luck_verdict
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
from .questions.range_equity import equity_by_real_flop as equity_by_real_flop
from .questions.replay import replay as replay
from .questions.score import score as score
from .questions.showdown import showdown as showdown
from .questions.simplify import simplify as simplify
from .questions.simulate import simulate as simulate
from .questions.strength import strength as strength
from .questions.study import hands as hands, results as results, stats as stats
from .video_poker.analysis import TIE_RULE as TIE_RULE
from .video_poker.game_file import machines as machines
from .web.server import serve as serve
