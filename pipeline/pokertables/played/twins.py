"""Which texts are one hand, which of them is best, and what the others add to it."""

import polars as pl

from pokertables.played.texts import SURETY

_GARBLED = "[\ufffd?]|[Â-ô][^ -~À-ÿ]"
"""What a wrong encoding makes of a name."""


def keyed(texts: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """Group judged texts into hands: give each its hand's Best text and its HandKey.

    Texts are one hand if their Number and Stacks are. A problem's stacks may be misread, so it is
    also one with a text of its Number and Time. A sound text is best, then one with clean names.
    """
    best, is_twin = pl.col("Best"), pl.col("Number").is_duplicated()
    fresh = pl.concat_str(
        "Number", pl.col("PlayedAt").dt.strftime("-%Y%m%d%H%M%S"), ignore_nulls=True
    )
    texts = texts.with_columns(Best="TextIndex", Fresh=fresh)
    if (twins := texts.filter(is_twin)).height:
        marks = pl.col("Player").str.count_matches(_GARBLED).sum()
        garbled = (
            seats.join(twins, on="TextIndex", how="semi").group_by("TextIndex").agg(Garbled=marks)
        )
        apart = pl.when("IsSummary").then("TextIndex")
        twins = (
            twins.join(garbled, on="TextIndex", how="left")
            .sort(~pl.col("IsSound"), pl.col("Garbled").fill_null(2**16), SURETY, "TextIndex")
            .with_columns(best.first().over("Number", "Stacks", apart))
        )
        moves = twins.filter(best == pl.col("TextIndex")).select(
            "Best", To=pl.when("IsSound").then(best).otherwise(best.first().over("Number", "Time"))
        )
        twins = twins.with_columns(best.replace(moves["Best"], moves["To"]))
        twins = twins.with_columns(pl.col("HandKey").drop_nulls().first().over("Best"))
        texts = texts.update(twins.select("TextIndex", "Best", "HandKey"), on="TextIndex")
    # A stored key stays. Where two hands would share a key, the later one's gets a number.
    key = pl.coalesce("HandKey", "Fresh")
    hands = texts.filter(best == pl.col("TextIndex")).select(
        "Best", pl.col("HandKey").is_null().alias("IsNew"), Key=key
    )
    while hands["Key"].is_duplicated().any():
        place = pl.int_range(1, pl.len() + 1).over("Key")
        numbered = pl.when(place > 1).then(pl.format("{}-{}", "Key", place)).otherwise("Key")
        hands = hands.sort("IsNew", "Best").with_columns(Key=numbered)
    return texts.with_columns(HandKey=best.replace_strict(hands["Best"], hands["Key"]))


def with_twins_cards(seats: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Give the seats of each best text the cards and the heroes of its hand's other texts."""
    stacks, dealt = (pl.col(name).gather("Best") for name in ("Stacks", "DealtMask"))
    others = texts.with_columns(Taken=dealt).filter(
        pl.col("Best") != pl.col("TextIndex"), pl.col("Stacks") == stacks, ~pl.col("HasOddCards")
    )
    if others.is_empty():
        return seats
    own, more = pl.col("CardMask"), pl.col("More")
    told = (
        seats.join(others.select("TextIndex", "Best", "Taken"), on="TextIndex")
        .filter(own != 0)
        .select("Seat", "Taken", TextIndex="Best", More=own, IsOthersHero="IsHero")
        .join(seats.select("TextIndex", "Seat", "SeatRow", "CardMask"), on=["TextIndex", "Seat"])
        .filter(more & pl.col("Taken") == own)  # They agree with all that the best text shows.
        .group_by("TextIndex", "SeatRow")
        .agg(more.max(), pl.col("IsOthersHero").any())
        .filter(
            more.bitwise_count_ones().sum().over("TextIndex")
            == more.bitwise_or().bitwise_count_ones().over("TextIndex")
        )
    )
    return (
        seats.join(told.drop("TextIndex"), on="SeatRow", how="left", maintain_order="left")
        .with_columns(
            own | more.fill_null(0), pl.col("IsHero") | pl.col("IsOthersHero").fill_null(False)
        )
        .select(seats.columns)
    )
