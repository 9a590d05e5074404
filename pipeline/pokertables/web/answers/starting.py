"""Starting hands: the equity of each class of hole cards."""

from starlette.datastructures import QueryParams

from pokertables.errors import choose
from pokertables.models import kernel_inputs
from pokertables.warehouse.folder import Dir, Folder


def starting_hands(query: QueryParams, dir: Dir) -> object:
    """In the grid's order: each class against a random hand, or the given class against each."""
    folder = Folder.find(dir)
    grid = kernel_inputs.table(folder, "HoleCards").select("Class", "Equity")
    if not query.get("class"):
        return {"rows": grid.to_dicts()}
    picked = choose(query["class"], grid["Class"], "class of hole cards")
    against = (
        kernel_inputs.table(folder, "MatchupClasses")
        .filter(Class=picked)
        .select("Equity", Class="OpponentClass")
    )
    return {
        "rows": grid.select("Class").join(against, "Class", maintain_order="left").to_dicts(),
        "picked": grid.filter(Class=picked).row(0, named=True),
        "odds": kernel_inputs.table(folder, "HoleCardOdds").filter(Class=picked).to_dicts(),
    }
