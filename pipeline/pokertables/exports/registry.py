"""Every kind of export."""

from pokertables.exports import csv, database, excel, hyper, parquet, powerbi, superset

TARGETS = {
    "parquet": parquet.TARGET,
    "csv": csv.TARGET,
    "xlsx": excel.TARGET,
    "duckdb": database.TARGET,
    "powerbi": powerbi.TARGET,
    "superset": superset.TARGET,
    "hyper": hyper.TARGET,
}
