"""One played hand, action by action."""

import polars as pl

from pokertables.cards.card import NAMES
from pokertables.errors import PokerError, quoted
from pokertables.questions.filters import Choice
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {"PotOdds": "percent", "Equity": "percent"}

_OF_THE_TABLE = ["Moment", "Seat", "Bet", "HasFolded", "IsHero", "Game", "Currency"]


def replay(
    hand: str | int, *, every_seat: bool = False, played: Dir = None, dir: Dir = None
) -> pl.DataFrame:
    """The actions of the hand that has this HandKey or number, with the Pot and Stack after each.

    Equity is exact, and null unless the cards of all who are still in are known. What the dealer
    does has no Step. `every_seat` gives a row for each player at each Moment, acting or not.
    """
    store, name = Choice({}, played, dir), str(hand).strip().removeprefix("#")
    keys = store.run("NamedHands", hand=name)["HandKey"]
    if keys.is_empty():
        raise PokerError(f"no hand has the key or number {quoted(hand, 80)}: `hands` lists them")
    if len(keys) > 1:
        listed = "".join(f"\n  {key}" for key in keys.head(20))
        raise PokerError(f"{len(keys):,} hands have the number {quoted(name)}. Give a key:{listed}")
    rows = _with_equity(store.run("Replay", hand=keys.item()), Folder.find(dir))
    return rows if every_seat else rows.drop_nulls("Action").drop(_OF_THE_TABLE)


def _with_equity(rows: pl.DataFrame, folder: Folder) -> pl.DataFrame:
    """Moments that have the same board and the same players are counted once."""
    spot = pl.struct("Street", Left=pl.sum("HasEquity").over("Moment"))
    rows = rows.with_columns(Contest=spot.rank("dense"))
    contests = rows.filter("HasEquity").unique(["Contest", "Seat"], maintain_order=True)
    shares = rows.clear().select("Contest", "Seat", Equity=pl.lit(None, pl.Float64))
    if contests.height:
        from pokertables.played.showdowns import pot_shares  # Slow to import.

        contests = contests.with_columns(
            Contender=pl.int_range(1, pl.len() + 1).over("Contest"),
            IsInPot=True,
            CardMask=_mask("Hole"),
            BoardMask=_mask("Board"),
        )
        shares = pot_shares(contests, folder).select("Contest", "Seat", Equity="Share")
    rows = rows.join(shares, on=["Contest", "Seat"], how="left", maintain_order="left")
    return rows.drop("Contest", "HasEquity")


def _mask(column: str) -> pl.Expr:
    bits = (pl.col(column).str.contains(n).cast(pl.Int64) * 2**i for i, n in enumerate(NAMES[:52]))
    return pl.sum_horizontal(bits)
