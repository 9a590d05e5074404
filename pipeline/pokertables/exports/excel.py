"""The xlsx export: a summary with a chart, a sheet a table, and the data dictionary."""

from pathlib import Path

import polars as pl

from pokertables.errors import PokerError
from pokertables.exports.bundle import SIZE_WORDS, Bundle
from pokertables.exports.target import CORE, FOR_READING, Target
from pokertables.files import xlsx
from pokertables.models import catalog
from pokertables.warehouse.table import Table

_COLOURS = {5: "#1F6F4A", 7: "#E0A030"}
_HEADER_ROW = 3


def write(bundle: Bundle, path: Path) -> None:
    with xlsx.new_workbook(path) as book:
        for name, value in bundle.about.row(0, named=True).items():
            book.set_custom_property(name, value or "none")
        _add_summary(book, bundle)
        for table in bundle.each_table():
            styles = {column.name: column.style for column in table.columns if column.style}
            xlsx.add_sheet(book, table.name, bundle.scan(table.name).collect(), styles)
        xlsx.add_sheet(book, "Dictionary", bundle.dictionary)


def _add_summary(book: xlsx.Workbook, bundle: Bundle) -> None:
    counts = catalog.load(bundle.folder, "HandCounts").collect()
    sizes = bundle.folder.deck.hand_sizes
    hands = counts.filter(Size=5)["Hand"]
    sheet = book.add_worksheet("Summary")
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    sheet.set_column(0, 3 * len(sizes), 24)
    sheet.write_string(
        0, 0, "How often each hand is dealt", book.add_format({"bold": True, "font_size": 16})
    )
    warnings = (
        f" A row of {name} stands for many hands: sum {name}Equiv."
        for name in ("Five", "Seven")
        if bundle.holds(name)
    )
    sheet.write_string(1, 0, f"Deck: {bundle.folder.deck.name}.{''.join(warnings)}")
    shown = {"Count": "#,##0", "Probability": "0.000000%", "OddsAgainst": '#,##0.00" to 1"'}
    heading = {"bold": True, "bg_color": xlsx.HEADER_COLOUR, "bottom": 1}
    sheet.write_string(_HEADER_ROW, 0, "Hand", book.add_format(heading))
    words = ("count", "probability", "odds")
    titles = [f"{SIZE_WORDS[size]}: {word}" for size in sizes for word in words]
    sheet.write_row(_HEADER_ROW, 1, titles, book.add_format(heading | {"align": "right"}))
    styles = [book.add_format({"num_format": form}) for form in shown.values()] * len(sizes)
    for row, hand in enumerate(hands, _HEADER_ROW + 1):
        sheet.write_string(row, 0, hand)
        figures = counts.filter(pl.col("Hand") == hand).select(*shown).rows()
        for place, figure in enumerate(figure for of_size in figures for figure in of_size):
            sheet.write_number(row, place + 1, figure, styles[place])
    first, last = _HEADER_ROW + 1, _HEADER_ROW + len(hands)
    chart = book.add_chart({"type": "column"})
    for place, size in enumerate(sizes):
        chart.add_series(
            {
                "name": SIZE_WORDS[size],
                "categories": ["Summary", first, 0, last, 0],
                "values": ["Summary", first, 3 * place + 2, last, 3 * place + 2],
                "fill": {"color": _COLOURS[size]},
                "gap": 60,
            }
        )
    chart.set_title({"name": "Probability of each hand (log scale)"})
    chart.set_y_axis(
        {"log_base": 10, "num_format": "[>=0.01]0%;0.0####%", "crossing": "min", "max": 1}
    )
    chart.set_legend({"position": "bottom"})
    chart.set_size({"width": 1000, "height": 420})
    sheet.insert_chart(last + 2, 0, chart)


def _check_length(table: Table, rows: int) -> None:
    if rows > xlsx.MOST_ROWS:
        raise PokerError(
            f"{table.name} has {rows:,} rows, and an Excel sheet holds {xlsx.MOST_ROWS:,} "
            "under its header. Export it as parquet, duckdb or powerbi"
        )


TARGET = Target(write, CORE, if_small=FOR_READING, endings=(".xlsx",), check_length=_check_length)
