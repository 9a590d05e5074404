"""A plain labeller, straight from the definitions. It shares nothing with the product."""

import plain


def labels(hole, board, short=False):
    hand = plain.best([*hole, *board], short)[2]
    return (
        made(hand, [*map(plain.rank, hole)], [*map(plain.rank, board)]),
        flush_draw(hand, hole, board),
        straight_draw(hand, {*map(plain.rank, hole)}, [*map(plain.rank, board)], short),
    )


def reaches(hand, other):
    return plain.HANDS.index(hand) >= plain.HANDS.index(other)


def made(hand, hole, board):
    is_pocket_pair = hole[0] == hole[1]
    paired = [rank for rank in hole if rank in board]
    if reaches(hand, "Straight"):
        return hand
    if is_pocket_pair:
        return "Set" if paired else "Overpair" if hole[0] > max(board) else "Underpair"
    if any(board.count(rank) == 2 for rank in hole):
        return "Trips"
    if len(paired) != 1:
        return "Two Pair" if paired else "No Pair"
    place = sorted(set(board), reverse=True).index(paired[0])
    return ["Top Pair", "Second Pair", "Low Pair"][min(place, 2)]


def flush_draw(hand, hole, board):
    suits = [card[1] for card in (*hole, *board)]
    lengths = [suits.count(card[1]) for card in hole]
    if len(board) == 5 or reaches(hand, "Flush"):
        return "None"
    if 4 in lengths:
        return "Flush Draw"
    return "Backdoor" if len(board) == 3 and 3 in lengths else "None"


def straight_draw(hand, hole, board, short):
    ladder = [14, *range(6 if short else 2, 15)]

    def top_straight(ranks):
        return max(
            (n for n in range(5, len(ladder) + 1) if {*ladder[n - 5 : n]} <= ranks), default=0
        )

    if len(board) == 5 or reaches(hand, "Straight"):
        return "None"
    held = {*hole, *board}
    fills = {r for r in ladder if top_straight({*held, r}) > top_straight({*board, r})}
    for below, *four, above in (ladder[n : n + 6] for n in range(len(ladder) - 5)):
        if {*four} <= held and {below, above} <= fills:
            return "Open-Ended"
    return ["None", "Gutshot", "Double Gutshot"][min(len(fills), 2)]
