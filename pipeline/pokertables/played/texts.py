"""Hands' texts, which are the data: how they are kept, and when a new one adds nothing.

In memory a text has a row for each file that it came from. On disk it has one, with its Copies.
"""

import hashlib
import json
from pathlib import Path

import polars as pl

from pokertables.errors import as_os_error
from pokertables.played import formats, store

ZONE_SOURCES = ["option", "name", "computer"]
"""What gave a text's Zone, the surest first."""

_SOURCE = pl.Schema({"File": pl.String, "Line": pl.Int64, "Via": pl.String})
_OF_TEXT = ["Text", "Format", "Context", "Zone", "ZoneFrom", "HandKey", "Number"]
SCHEMA = pl.Schema([*((name, pl.String) for name in _OF_TEXT), *_SOURCE.items()])
_ON_DISK = pl.Schema({**SCHEMA, "Copies": pl.List(pl.Struct(_SOURCE))})

NUMBER = pl.col("Number").hash()
_IS_UNNUMBERED = pl.col("Number").str.starts_with("text-")
PLACE = pl.col("File").hash() ^ pl.col("Line").hash(1)
LABEL = pl.when(_IS_UNNUMBERED).then(PLACE).otherwise(NUMBER)
"""What a stored text is looked up by. One cut off before its number is known only by its place."""

FACTS = "# pokertables: "
"""It begins a line that gives what a text's own file said of it, in a file of texts we wrote."""


def in_schema(texts: pl.DataFrame, schema: pl.Schema = SCHEMA) -> pl.DataFrame:
    """With just those columns, null where it had none."""
    missing = (pl.lit(None).alias(name) for name in schema if name not in texts.columns)
    return texts.with_columns(missing).select(schema.names()).cast(schema)


def read(file: Path, wanted: pl.Expr | bool = True) -> pl.DataFrame:
    """From a part of HandTexts, of any format version."""
    stored = in_schema(store.scan([file]).filter(wanted).collect(), _ON_DISK).with_row_index()
    copies = stored.drop(*_SOURCE).drop_nulls("Copies").explode("Copies").unnest("Copies")
    both = pl.concat([stored.drop("Copies"), copies], how="diagonal")
    return both.sort("index", maintain_order=True).drop("index")


def collapsed(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each different text, with the first file as its own."""
    if texts["Number"].is_unique().all():
        return texts.with_columns(Copies=pl.lit(None, _ON_DISK["Copies"]))
    copies = pl.when(pl.len() > 1).then(pl.struct(*_SOURCE).slice(1).implode()).alias("Copies")
    return texts.group_by("Text", maintain_order=True).agg(pl.all().first(), copies)


def write(texts: pl.DataFrame, file: Path) -> None:
    """Collapsed ones."""
    with as_os_error(pl.exceptions.ComputeError):
        texts.select(_ON_DISK.names()).write_parquet(file, compression_level=1, statistics=False)


def as_one_text(texts: pl.DataFrame) -> str:
    """For a file that `load` reads back. Texts that cannot stand alone bring their FACTS."""
    facts = texts.select("Format", "Context", "Zone")
    is_plain = pl.col("Format").is_in([f.name for f in formats.FORMATS.values() if not f.mark])
    if facts.select((is_plain & pl.col("Zone").is_null()).all()).item():
        return "".join(f"{text}\n\n\n" for text in texts["Text"])
    told = zip(facts.iter_rows(named=True), texts["Text"], strict=True)
    return "".join(f"{FACTS}{json.dumps(fact)}\n{text}\n\n\n" for fact, text in told)


def numbered(texts: pl.DataFrame, own_zone: str) -> pl.DataFrame:
    """With what today's code makes of each: its Clean text and Number, and a Format and a Zone."""
    texts = texts.with_columns(Clean=formats.cleaned(texts["Text"])).with_row_index()
    texts = texts.with_columns(pl.col("Format").fill_null(formats.plain_format(pl.col("Clean"))))
    found = [texts.filter(~pl.col("Format").is_in(list(formats.FORMATS)).fill_null(False))]
    for format in formats.FORMATS.values():
        if (own := texts.filter(Format=format.name)).is_empty():
            continue
        clean = own.select("File", "Context", Text="Clean")
        # A first line with nothing after it may be cut off within its number.
        is_whole = pl.lit(bool(format.mark)) | pl.col("Text").str.contains("\n", literal=True)
        own = own.with_columns(clean.select(Number=pl.when(is_whole).then(format.number)))
        if format.zone_of_file:
            own = _with_zone(own, pl.lit(format.zone_of_file(clean), pl.String), "name")
        found.append(own)
    texts = _with_zone(pl.concat(found).sort("index").drop("index"), pl.lit(own_zone), "computer")
    unnumbered = texts["Number"].is_null().arg_true()
    digests = [hashlib.sha256(text.encode()).hexdigest() for text in texts["Text"][unnumbered]]
    numbers = pl.Series([f"text-{digest[:24]}" for digest in digests], dtype=pl.String)
    return texts.with_columns(texts["Number"].scatter(unnumbered, numbers))


def _with_zone(texts: pl.DataFrame, zone: pl.Expr, source: str) -> pl.DataFrame:
    is_set = pl.col("Zone").is_null() & zone.is_not_null()
    return texts.with_columns(
        Zone=pl.coalesce("Zone", zone),
        ZoneFrom=pl.when(is_set).then(pl.lit(source)).otherwise("ZoneFrom"),
    )


def merged(stored: pl.DataFrame, new: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Every text of each Number that the new ones change, and the stored ones that those replace.

    A text that another begins with is one with it: the longer has the files of both. A zone that
    the user gives replaces the one that a text had.
    """
    texts = pl.concat(
        [stored.with_columns(IsNew=False), new.with_columns(IsNew=True)], how="diagonal"
    )
    has_rival = NUMBER.is_duplicated() | PLACE.is_duplicated()
    texts = texts.with_row_index("Order").with_columns(HasRival=has_rival)
    if not texts["HasRival"].any():
        return new, stored.clear()
    text, longer = pl.col("Text"), pl.col("Text").shift(-1)
    # What follows an empty line is no part of the hand.
    goes_on = longer.str.starts_with(text) & ~longer.str.strip_prefix(text).str.starts_with("\n\n")
    surety = pl.col("ZoneFrom").replace_strict(ZONE_SOURCES, [0, 2, 4], default=-1)
    surety -= (pl.col("IsNew") & (surety == 0)).cast(pl.Int64) * 0.5
    rivals = (
        texts.filter("HasRival")
        .sort("Text", "Order")
        .with_columns(Group=(~goes_on).shift(fill_value=True).cum_sum(), Surety=surety)
    )
    is_stored, is_longest = ~pl.col("IsNew"), text.str.len_bytes() == text.str.len_bytes().max()
    groups = rivals.group_by("Group").agg(
        pl.col("Text", "Clean", "Format", "Context", "Number").filter(is_longest).first(),
        pl.col("Zone", "ZoneFrom").sort_by("Surety", "Order").first(),
        pl.col("HandKey").filter(~_IS_UNNUMBERED | is_longest).drop_nulls().first(),
        WasZone=pl.col("Zone").filter(is_stored).first(),
        IsSame=(is_stored & is_longest).any() & (is_longest | ~is_stored).all(),
    )
    # A text's own file is the first that held all of it.
    sources = rivals.sort(~is_longest.over("Group"), "Order")
    sources = sources.with_columns(
        pl.col("Order").min().over("Group"), pl.col("IsNew").all().over("Group", "File", "Via")
    )
    sources = sources.unique(["Group", "File", "Via"], keep="first", maintain_order=True)
    rivals = sources.select("Group", "Order", "IsNew", *_SOURCE).join(
        groups, on="Group", maintain_order="left"
    )
    is_change = pl.col("IsNew") | ~pl.col("IsSame") | pl.col("Zone").ne_missing(pl.col("WasZone"))
    alone = texts.filter(~pl.col("HasRival")).with_columns(IsChange="IsNew")
    texts = pl.concat([alone, rivals.with_columns(IsChange=is_change)], how="diagonal")
    numbers = texts.filter("IsChange")["Number"].implode()
    outgrown = ~text.is_in(texts["Text"].implode())
    replaced = stored.filter(pl.col("Number").is_in(numbers) | outgrown)
    numbers = pl.concat([numbers.explode(), replaced["Number"]]).implode()
    changed = texts.filter(pl.col("Number").is_in(numbers)).sort("Order", maintain_order=True)
    return changed.select(new.columns), stored.filter(pl.col("Number").is_in(numbers))
