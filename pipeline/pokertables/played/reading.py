"""From a batch of texts to what they state, whatever their formats."""

import polars as pl

from pokertables.played import times
from pokertables.played.formats import FORMATS, format as seam, most_characters
from pokertables.played.formats.format import Reading, as_declared


def read(texts: pl.DataFrame) -> tuple[Reading, pl.DataFrame]:
    """Read each text by its format: a row of hands for each, and of SUMMARIES if it is one."""
    is_too_long = pl.col("Text").str.len_chars() > most_characters(pl.col("Text"))
    problem = pl.coalesce(
        pl.when(is_too_long).then(pl.lit("too long: it is over the limit on the size of a hand")),
        pl.when(pl.col("Format").is_null()).then(pl.lit("cut off: it has no first line")),
        pl.when(~pl.col("Format").is_in(list(FORMATS))).then("not understood: " + pl.col("Format")),
    )
    texts = texts.select("TextIndex", "Format", "Context", "Zone", Text="Clean", Problem=problem)
    unread = texts.drop_nulls("Problem").select("TextIndex", "Problem")
    hands, events = [as_declared(unread, seam.HANDS)], [as_declared(unread.clear(), seam.EVENTS)]
    summaries = [as_declared(unread.clear(), seam.SUMMARIES)]
    for (name,), own in texts.filter(pl.col("Problem").is_null()).group_by("Format"):
        format, own = FORMATS[name], own.select("TextIndex", "Text", "Context")
        if format.read:
            reading = format.read(own)
            events.append(as_declared(reading.events, seam.EVENTS))
            hands.append(as_declared(reading.hands, seam.HANDS))
        elif format.summarise:
            summaries.append(as_declared(format.summarise(own), seam.SUMMARIES))
            said = summaries[-1].select("TextIndex", "Problem", "Site", "Time", "Zone")
            hands.append(as_declared(said, seam.HANDS))
    every, summed_up = pl.concat(hands).sort("TextIndex"), pl.concat(summaries)
    states_zone = times.is_known(every["Zone"])
    clock = every.select("Time", Zone=pl.when(states_zone).then("Zone").otherwise(texts["Zone"]))
    every = every.with_columns(
        PlayedAt=times.in_utc(clock),
        StatesZone=states_zone,
        IsSummary=pl.col("TextIndex").is_in(summed_up["TextIndex"].implode()),
    )
    if not (in_order := pl.concat(events))["TextIndex"].is_sorted():
        in_order = in_order.sort("TextIndex", maintain_order=True)
    return Reading(every, in_order), summed_up
