"""Reads a TMDL folder with Microsoft's deserializer, and prints what it found as JSON.

It runs in a process of its own, with the packages that `make test-powerbi` installs.
"""

import importlib.util
import json
import sys
from pathlib import Path


def read(folder):
    import pythonnet

    pythonnet.load("coreclr")
    import clr

    libraries = Path(importlib.util.find_spec("sempy").origin).with_name("lib")
    clr.AddReference(str(libraries / "Microsoft.AnalysisServices.Tabular.dll"))
    from Microsoft.AnalysisServices.Tabular import TmdlSerializer

    model = TmdlSerializer.DeserializeDatabaseFromFolder(folder).Model
    if errors := [error.Message for error in model.Validate().Errors]:
        sys.exit("\n".join(errors))
    partitions = [partition for table in model.Tables for partition in table.Partitions]
    return {
        "tables": [table.Name for table in model.Tables],
        "measures": {m.Name: m.Expression for table in model.Tables for m in table.Measures},
        "m": {partition.Name: partition.Source.Expression for partition in partitions}
        | {parameter.Name: parameter.Expression for parameter in model.Expressions},
    }


if __name__ == "__main__":
    print(json.dumps(read(sys.argv[1])))
