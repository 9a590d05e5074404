"""Hands' texts, which are the data: how they are kept, and when a new one adds nothing.

In memory a text has a row for each file that it came from. On disk it has one, with its Copies.
"""

import hashlib
import json
from pathlib import Path

import polars as pl

from pokertables.errors import as_os_error
from pokertables.played import formats
from pokertables.warehouse.folder import scan

SURETY = pl.col("ZoneFrom").cast(pl.Enum(["option", "name", "computer"]), strict=False)
"""It sorts the surest zone first. A text that states its own has a null."""

_SOURCE = pl.Schema({"File": pl.String, "Line": pl.Int64, "Via": pl.String})
_OF_TEXT = ["Text", "Format", "Context", "Zone", "ZoneFrom", "HandKey", "Number"]
SCHEMA = pl.Schema([*((name, pl.String) for name in _OF_TEXT), *_SOURCE.items()])
_ON_DISK = pl.Schema({**SCHEMA, "Copies": pl.List(pl.Struct(_SOURCE))})

NUMBER = pl.col("Number").hash()
PLACE = pl.col("File").hash() ^ pl.col("Line").hash(1)
_IS_UNNUMBERED = pl.col("Number").str.starts_with("text-")
LABELS = NUMBER.append(PLACE.filter(_IS_UNNUMBERED)).alias("Label")
"""What stored texts are looked up by. One cut off before its number is known by its place too."""

UNREADABLE = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
"""What a damaged parquet file raises."""

FACTS = "# pokertables: "
"""It begins a line that gives what a text's own file said of it, in a file of texts we wrote."""


def in_schema(texts: pl.DataFrame, schema: pl.Schema = SCHEMA) -> pl.DataFrame:
    """Give texts just the schema's columns, null where they had none."""
    missing = (pl.lit(None).alias(name) for name in schema if name not in texts.columns)
    return texts.with_columns(missing).select(schema.names()).cast(schema)


def has_label(labels: pl.Series) -> pl.Expr:
    return NUMBER.is_in(labels.implode()) | _IS_UNNUMBERED & PLACE.is_in(labels.implode())


def read(file: Path, wanted: pl.Expr | bool = True) -> pl.DataFrame:
    """Read the texts in a part of HandTexts, of any format version."""
    return expanded(scan(file).filter(wanted).collect())


def expanded(stored: pl.DataFrame) -> pl.DataFrame:
    """A row for each file that each text came from."""
    stored = in_schema(stored, _ON_DISK).with_row_index()
    copies = stored.drop(*_SOURCE).drop_nulls("Copies").explode("Copies").unnest("Copies")
    both = pl.concat([stored.drop("Copies"), copies], how="diagonal")
    return both.sort("index", maintain_order=True).drop("index")


def sources(files: list[Path]) -> pl.LazyFrame:
    """Each HandKey with each File that it came from, Via a store or not. No text is read."""
    stored, names = scan(files), ["HandKey", "Number", "File", "Via"]
    copies = stored.select("HandKey", "Number", "Copies").drop_nulls("Copies").explode("Copies")
    return pl.concat([stored.select(names), copies.unnest("Copies").select(names)])


def collapsed(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each different text, with the first file as its own."""
    if texts["Number"].is_unique().all():
        return texts.with_columns(Copies=pl.lit(None, _ON_DISK["Copies"]))
    copies = pl.when(pl.len() > 1).then(pl.struct(*_SOURCE).slice(1).implode()).alias("Copies")
    return texts.group_by("Number", "Text", maintain_order=True).agg(pl.all().first(), copies)


def write(texts: pl.DataFrame, file: Path) -> None:
    """Write collapsed texts as a part of HandTexts."""
    with as_os_error(pl.exceptions.ComputeError):
        texts.select(_ON_DISK.names()).write_parquet(file, compression_level=1, statistics=False)


def as_one_text(texts: pl.DataFrame) -> str:
    """Join texts into a file that `load` reads back. Those that need FACTS bring them."""
    facts = texts.select("Format", "Context", "Zone")
    is_plain = pl.col("Format").is_in([f.name for f in formats.FORMATS.values() if not f.mark])
    if facts.select((is_plain & pl.col("Zone").is_null()).all(ignore_nulls=False)).item():
        return "".join(f"{text}\n\n\n" for text in texts["Text"])
    told = zip(facts.iter_rows(named=True), texts["Text"], strict=True)
    return "".join(f"{FACTS}{json.dumps(fact)}\n{text}\n\n\n" for fact, text in told)


def numbered(texts: pl.DataFrame, own_zone: str) -> pl.DataFrame:
    """Give each text its Clean form and its Number, and a Format and a Zone if it has none."""
    nothing = pl.lit(None, pl.String)
    texts = texts.with_row_index().with_columns(
        Clean=formats.cleaned(texts["Text"]), Number=nothing, Named=nothing
    )
    texts = texts.with_columns(pl.col("Format").fill_null(formats.plain_format(pl.col("Clean"))))
    found = [texts.filter(~pl.col("Format").is_in(list(formats.FORMATS)).fill_null(False))]
    for format in formats.FORMATS.values():
        if (own := texts.filter(Format=format.name)).is_empty():
            continue
        clean = own.select("File", "Context", Text="Clean")
        # A first line with nothing after it may be cut off within its number.
        is_whole = pl.lit(bool(format.mark)) | pl.col("Text").str.contains("\n", literal=True)
        own = own.with_columns(clean.select(Number=pl.when(is_whole).then(format.number)))
        named = format.zone_of_file(clean) if format.zone_of_file else nothing
        found.append(own.with_columns(Named=named))
    source = pl.when(pl.col("Named").is_null()).then(pl.lit("computer")).otherwise(pl.lit("name"))
    texts = pl.concat(found).sort("index")
    texts = texts.with_columns(
        Zone=pl.coalesce("Zone", "Named", pl.lit(own_zone)),
        ZoneFrom=pl.when(pl.col("Zone").is_null()).then(source).otherwise("ZoneFrom"),
    ).drop("index", "Named")
    unnumbered = texts["Number"].is_null().arg_true()
    digests = [hashlib.sha256(text.encode()).hexdigest() for text in texts["Text"][unnumbered]]
    numbers = pl.Series([f"text-{digest[:24]}" for digest in digests], dtype=pl.String)
    return texts.with_columns(texts["Number"].scatter(unnumbered, numbers))


def merged(stored: pl.DataFrame, new: pl.DataFrame, *, corrects_zones: bool) -> pl.DataFrame:
    """Merge new texts with stored ones: each once a file, with its surest zone and stored key."""
    if stored.is_empty() and new.select((NUMBER.is_unique() & ~_IS_UNNUMBERED).all()).item():
        return new
    order, whole = pl.col("Order"), pl.col("Whole")
    stored = stored.with_columns(Clean=formats.cleaned(stored["Text"]))
    texts = _with_wholes(pl.concat([stored, new], how="diagonal").with_row_index("Order"))
    is_outgrown = pl.col("Text") != pl.col("Text").gather(whole)
    # A file that has grown may tell more of a text, such as who its hero is.
    told = pl.col("Context").str.len_bytes()
    fullest = pl.col("Context").sort_by(told, order, descending=[True, False], nulls_last=True)
    by_surety = [SURETY, (order < stored.height) == corrects_zones, order]
    return (
        texts.with_columns(
            pl.col("Text", "Clean", "Format", "Number").gather(whole),
            HandKey=pl.when(~(is_outgrown & _IS_UNNUMBERED)).then("HandKey"),
            IsOutgrown=is_outgrown,
        )
        .sort(by_surety)
        .with_columns(pl.col("Zone", "ZoneFrom").first().over(whole))
        .sort(whole, "IsOutgrown", order)  # A text's own file is the first that held all of it.
        .with_columns(
            pl.col("HandKey").sort_by(order).drop_nulls().first().over(whole),
            fullest.first().over(whole),
        )
        .unique(["Whole", "File", "Via"], keep="first", maintain_order=True)
        .select(new.columns)
    )


def _with_wholes(texts: pl.DataFrame) -> pl.DataFrame:
    """Point each text to the first Whole text of its hand that it is, or is the start of."""
    text, number = pl.col("Text"), pl.col("Number")
    if texts.select(_IS_UNNUMBERED.any()).item():  # Its hand is the one that grew in its place.
        longest = pl.col("Order").get(text.str.len_bytes().arg_max()).over("File", "Line")
        grew = _IS_UNNUMBERED & (text.gather(longest) != text) & _goes_on(text.gather(longest))
        texts = texts.with_columns(Grown=pl.when(grew).then(number.gather(longest)))
        number = pl.coalesce(pl.col("Grown").min().over("Number"), number)
    is_start = (pl.col("Hand") == pl.col("Hand").shift(-1)) & _goes_on(text.shift(-1))
    return (
        texts.with_columns(Hand=number)
        .sort("Hand", "Text", "Order", descending=[False, False, True])
        .with_columns(Whole=pl.when(~is_start.fill_null(False)).then("Order").backward_fill())
        .sort("Order")
    )


def _goes_on(longer: pl.Expr) -> pl.Expr:
    """Tell whether a longer text goes on from Text. What follows an empty line is another hand."""
    rest = longer.str.strip_prefix(pl.col("Text"))
    return longer.str.starts_with(pl.col("Text")) & ~rest.str.starts_with("\n\n")


def changed_numbers(before: pl.DataFrame, after: pl.DataFrame) -> pl.Series:
    """List the Numbers whose texts, files or zones differ."""
    if before.is_empty():
        return after["Number"]
    facts = ["Number", "Text", "File", "Via", "Zone", "ZoneFrom", "Context"]
    return pl.concat([before[facts], after[facts]]).unique(keep="none")["Number"]
