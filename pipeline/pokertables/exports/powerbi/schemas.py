"""Each JSON file of a Power BI project names its schema."""

from typing import Any

Json = dict[str, Any]


def document(schema: str, **content: Any) -> Json:
    address = f"https://developer.microsoft.com/json-schemas/fabric/{schema}/schema.json"
    return {"$schema": address, **content}
