"""Which columns hold cards: by their headings, their cells or their siblings."""

import re
from collections.abc import Sequence
from itertools import chain

from pokertables.cards.card import rank_letter, rank_of
from pokertables.cards.games import HAND_SIZE
from pokertables.errors import PokerError, option
from pokertables.files.columns import headings, numeric
from pokertables.files.columns.card_like import CARD, Look, is_near_miss
from pokertables.files.columns.leftovers import SUIT_FIRST, Leftovers
from pokertables.files.columns.sample import Doubt, Sample, most

_ANY_CARD = rf"(?<!\w)(?:{CARD})+(?!\w)"
_CUT_CARD = rf"""[\t;|,\[]["']?(?:{CARD})+["']?$|^["']?(?:{CARD})+["']?[\t;|,\]]"""


def among(sample: Sample, ranges: bool) -> list[str]:
    """A header S1,C1,… also sets the sample's notation."""
    harmless = Leftovers(sample).harmless
    found = [name for name in sample.cells if _holds_cards(sample, name, harmless(name))]
    uci = [] if found else numeric.uci_columns(sample.cells)
    if uci and sample.notation in (None, "uci"):
        sample.notation = "uci"
        return uci
    suits = [name for name in sample.cells if "suit" in headings.words(name)]
    if len(suits) >= HAND_SIZE and not found and sample.notation != "uci":
        raise PokerError(
            f"{', '.join(suits)} hold suits apart from their ranks, and not as letters: "
            f"write c, d, h or s, or give {option('notation', 'uci')} for its suit,rank numbers"
        )
    if sample.notation:
        found = numeric.card_columns(sample, sample.notation)
    found += [name for name in sample.cells if ranges and _holds_ranges(sample, name)]
    names = [name for name in sample.cells if name in found or _is_sibling(sample, name, found)]
    if not names:
        raise _no_cards(sample)
    numeric.check(sample, names)
    own = [name for name in names if not headings.names_board(name)]
    if len(own) > 1 and (out := list(filter(headings.names_out_of_play, own))):
        raise Doubt(f"{out[0]} holds cards, but they seem to be out of play")
    return names


def _holds_cards(sample: Sample, name: str, harmless: str) -> bool:
    cells = sample.cells[name]
    if headings.names_only_cards(name):
        return any(cell.is_cards or len(cell.faces) > 1 for cell in cells) or (
            len(sample.cells) == 1 and any(cell.is_range for cell in cells)
        )

    def counts(cell: Look) -> bool:
        """Cards amid other text may be a row that was cut in the wrong place."""
        is_cut = re.search(_ANY_CARD if headings.is_made_up(name) else _CUT_CARD, cell.text[:400])
        return cell.is_cards or bool(is_cut) or (len(sample.cells) == 1 and cell.is_range)

    cards = [cell.text for cell in cells if counts(cell)]
    if all(re.match(harmless, text) for text in cards):
        # Unless it is all lone cards, which may as well be a sixth or a seventh.
        is_label = headings.names_a_label(name) and all(map(str.isalpha, cards))
        is_unusual = all(re.fullmatch(f"{SUIT_FIRST}|.{{4,}}", text) for text in cards)
        return len(cards) == len(cells) and not (is_label or is_unusual)
    return 2 * len(cards) >= len(cells)


def _holds_ranges(sample: Sample, name: str) -> bool:
    """22 and 15% could be anything, so they count only beside plainer ranges or under a player."""
    cells, is_player = sample.cells[name], headings.names_only_a_player(name)
    is_likely = is_player or any(cell.is_range for cell in cells)
    is_likely &= is_player or not headings.names_a_label(name)
    return is_likely and most(cell.may_be_range or cell.is_cards for cell in cells)


def _is_sibling(sample: Sample, name: str, found: Sequence[str]) -> bool:
    """Whether it belongs with these, though the sample shows no cards in it."""
    cells = sample.cells[name]
    if headings.is_made_up(name):
        is_text = len(found) > 1 and not sample.notation
        return is_text and bool(cells) and all(is_near_miss(cell.text) for cell in cells)
    if headings.names_only_cards(name):
        has_flop = any(headings.street_order(other) == 1 for other in found)
        if not cells or (has_flop and headings.names_board(name)):
            return True
    family, *families = (re.sub(r"[ _.]?\d+", "#", n.strip().lower()) for n in (name, *found))
    return "#" in family and family in families


def best_fives(sample: Sample, names: Sequence[str]) -> list[str]:
    """Five cards that are no board, and are so headed or share cards with the other columns."""
    groups = {*headings.grouped(names), *((name,) for name in names)}
    fives = [g for g in groups if sample.size(*g) == HAND_SIZE and not headings.names_board(g[0])]
    others = [name for name in names if name not in chain(*fives)]
    best = {name for name in names if re.match(r"(?i)best.?(five|5|hand)", name)}
    best.update(*(group for group in fives if sample.overlap(group, others) > 0.5))
    return [name for name in names if name in best] if len(best) < len(names) else []


def classes(sample: Sample, names: Sequence[str]) -> list[str]:
    """Columns such as AKs beside AhKh, which describe a player and are not another."""

    def ranks(cell: Look) -> list[str]:
        if cell.others:
            return sorted(cell.text.upper().rstrip("SO"))
        return sorted(rank_letter(rank_of(face)) for face in cell.faces)

    exact = [name for name in names if all(cell.is_cards for cell in sample.cells[name])]
    described = [[*map(ranks, sample.rows[name])] for name in exact]
    found = [n for n in names if n not in exact and [*map(ranks, sample.rows[n])] in described]
    return found if sum(not headings.names_board(n) for n in names) - len(found) >= 2 else []


def _no_cards(sample: Sample) -> Exception:
    if sample.notation is None:
        numeric.refuse_bare_numbers(sample)
    first_cells = " ".join(cell.text for cells in sample.cells.values() for cell in cells[:5])
    if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", first_cells)) >= HAND_SIZE:
        return PokerError(
            "the suits were lost when the file was saved, and are now '?': save it as CSV UTF-8"
        )
    return Doubt(f"none of them looks like cards ({', '.join(list(sample.cells)[:20])})")
