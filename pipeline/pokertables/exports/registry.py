"""Every kind of export."""

from pokertables.exports import csv, database, excel, hyper, parquet, powerbi

TARGETS = {
    "parquet": parquet.TARGET,
    "csv": csv.TARGET,
    "xlsx": excel.TARGET,
    "duckdb": database.TARGET,
    "powerbi": powerbi.TARGET,
    "hyper": hyper.TARGET,
}
