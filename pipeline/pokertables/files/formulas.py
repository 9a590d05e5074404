"""Formulas that were never calculated. The workbook library reads them as empty, with no word."""

import io
import re
import zipfile
from contextlib import suppress
from xml.etree import ElementTree

# An empty value of type str is a result: the empty text.
_UNSAVED = re.compile(
    rb'<c (?![^>]*t="str")[^>]*?r="([A-Z]+)(\d+)"[^>]*>\s*(?:<f\b[^>]*/>|<f\b[^>]*>[^<]*</f>)'
    rb"\s*(?:<v\s*/>|<v></v>)?\s*</c>"
)


def unsaved(workbook: bytes, title: str) -> dict[int, str]:
    """By column from 0, the first such cell of a sheet. Only xlsx can have any."""
    found: dict[int, str] = {}
    for letters, row in _UNSAVED.findall(_sheet_xml(workbook, title)):
        column = sum(26**power * (letter - ord("@")) for power, letter in enumerate(letters[::-1]))
        found.setdefault(column - 1, (letters + row).decode())
    return found


def _sheet_xml(workbook: bytes, title: str) -> bytes:
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        sheets = ElementTree.fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        ids = {s.get("name"): id for s in sheets for key, id in s.items() if key.endswith("}id")}
        target = targets[ids[title]]
        return parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
    return b""
