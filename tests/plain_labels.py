"""A plain labeller, straight from the definitions. It shares nothing with the product."""

from itertools import combinations

import plain

COLUMNS = (
    *("Made", "FlushDraw", "StraightDraw"),
    *("Overcards", "BetterKickers", "BetterFlushDraws", "HoleCardsUsed"),
)


def labels(hole, board, short=False):
    hand = plain.best([*hole, *board], short)[2]
    own, shared = [*map(plain.rank, hole)], [*map(plain.rank, board)]
    used = hole_cards_used(hole, board, short)
    label, draw = made(hand, own, shared, used), flush_draw(hand, hole, board)
    return (
        label,
        draw,
        straight_draw(hand, {*own}, shared, short),
        sum(rank > max(shared) for rank in own),
        better_kickers(label, own, shared),
        better_flush_draws(hole, board) if draw == "Flush Draw" else None,
        used,
    )


def reaches(hand, other):
    return plain.HANDS.index(hand) >= plain.HANDS.index(other)


def hole_cards_used(hole, board, short):
    value = plain.best([*hole, *board], short)
    return min(
        count
        for count in range(max(5 - len(board), 0), 3)
        for some in combinations(hole, count)
        if plain.best([*some, *board], short) == value
    )


def paired(hole, board):
    """The hole cards' ranks that are in the two highest pairs."""
    ranks = hole + board
    playing = sorted({rank for rank in ranks if ranks.count(rank) > 1})[-2:]
    return [rank for rank in hole if rank in playing]


def made(hand, hole, board, used):
    if reaches(hand, "Straight"):
        return "On the Board" if used == 0 or 4 in map(board.count, board) else hand
    if not (pairs := paired(hole, board)):
        return "No Pair"
    above = len({rank for rank in board if rank > pairs[0]})
    if hole[0] == hole[1]:
        if hole[0] in board:
            return "Set"
        if hole[0] < min(board):
            return "Underpair"
        return ["Overpair", "Pocket Below Top", "Low Pair"][min(above, 2)]
    if any(board.count(rank) == 2 for rank in hole):
        return "Trips"
    if len(pairs) == 2:
        return "Two Pair"
    return ["Top Pair", "Second Pair", "Low Pair"][min(above, 2)]


def better_kickers(label, hole, board):
    if hole[0] == hole[1] or label not in ("Trips", "Top Pair", "Second Pair", "Low Pair"):
        return None
    [other] = {*hole} - {*paired(hole, board)}
    return sum(rank not in board for rank in range(other + 1, 15))


def better_flush_draws(hole, board):
    suits = [card[1] for card in (*hole, *board)]
    best = max((card for card in hole if suits.count(card[1]) == 4), key=plain.rank)
    higher = plain.DECK[plain.DECK.index(best) + 1 :]
    return sum(card[1] == best[1] and card not in board for card in higher)


def flush_draw(hand, hole, board):
    suits = [card[1] for card in (*hole, *board)]
    lengths = [suits.count(card[1]) for card in hole]
    if len(board) == 5 or reaches(hand, "Flush"):
        return "No Draw"
    if 4 in lengths:
        return "Flush Draw"
    return "Backdoor" if len(board) == 3 and 3 in lengths else "No Draw"


def straight_draw(hand, hole, board, short):
    ladder = [14, *range(6 if short else 2, 15)]

    def top_straight(ranks):
        return max(
            (n for n in range(5, len(ladder) + 1) if {*ladder[n - 5 : n]} <= ranks), default=0
        )

    if len(board) == 5 or reaches(hand, "Straight"):
        return "No Draw"
    held = {*hole, *board}
    fills = {r for r in ladder if top_straight({*held, r}) > top_straight({*board, r})}
    for below, *four, above in (ladder[n : n + 6] for n in range(len(ladder) - 5)):
        if {*four} <= held and {below, above} <= fills:
            return "Open-Ended"
    return ["No Draw", "Gutshot", "Double Gutshot"][min(len(fills), 2)]
