"""Microsoft's own checkers accept the Power BI project, and each refuses a broken copy."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import pokertables
from pokertables import Deck
from pokertables.exports.powerbi.measures import MEASURES

pytestmark = pytest.mark.powerbi

TOOLS = Path(sys.prefix) / "powerbi"
CHECKERS = Path(__file__).with_name("checkers")
MODEL, PAGES = "Poker.SemanticModel/definition", "Poker.Report/definition/pages"


def call(*command, stdin=None):
    places = {
        "DOTNET_ROOT": TOOLS / "dotnet/lib/dotnet",
        "PYTHONPATH": TOOLS / "python",
        "NODE_PATH": TOOLS / "node_modules",
    }
    environment = os.environ | {name: str(path) for name, path in places.items()}
    return subprocess.run(command, input=stdin, env=environment, capture_output=True, text=True)


def deserialize(project):
    return call(sys.executable, CHECKERS / "read_tmdl.py", project / MODEL)


@cache
def model_of(project):
    done = deserialize(project)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def m_parses(project):
    expressions = json.dumps(model_of(project)["m"])
    return json.loads(call("node", CHECKERS / "parse_m.js", stdin=expressions).stdout)


def validate_report(project):
    validator = TOOLS / "node_modules/.bin/powerbi-report-author"
    done = call(validator, "validate", "--no-schema", project / "Poker.pbip")
    return json.loads(done.stdout)["data"]


@pytest.fixture(
    scope="module", params=["standard", "played", "short deck", "the other games' tables"]
)
def project(request, tmp_path_factory):
    if request.param == "standard":
        return request.getfixturevalue("powerbi_folder")
    if request.param == "played":
        return request.getfixturevalue("my_powerbi_folder")
    folder = tmp_path_factory.mktemp("powerbi")
    if request.param == "short deck":
        pokertables.export("powerbi", folder, deck=Deck(short_deck=True))
    else:
        pokertables.export("powerbi", folder, "FiveLows,Six,Holdings,FiveFits")
    return folder


@pytest.fixture
def broken(powerbi_folder, tmp_path):
    def copy_with(file, right, wrong):
        copy = shutil.copytree(
            powerbi_folder, tmp_path / "copy", ignore=shutil.ignore_patterns("data")
        )
        text = (copy / file).read_text("utf-8")
        assert right in text
        (copy / file).write_text(text.replace(right, wrong, 1), "utf-8")
        return copy

    return copy_with


def test_the_model_is_read_as_it_was_meant(project):
    model = model_of(project)
    assert set(model["tables"]) == {path.stem for path in project.glob("data/*.parquet")}
    assert "Sum Five Equiv" in model["measures"]
    assert model["measures"].items() <= {(measure.name, measure.dax) for measure in MEASURES}


def test_every_m_expression_parses(project):
    tables = [path.stem for path in project.glob("data/*.parquet")]
    assert m_parses(project) == dict.fromkeys(["DataFolder", *tables], True)


def test_the_report_has_no_error_or_warning(project):
    found = validate_report(project)
    assert (found["result"], found.get("diagnostics")) == ("succeeded", None)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "said"),
    [
        ("tables/Five.tmdl", "dataType: int64", "dataType: int65", "int65"),
        ("tables/Five.tmdl", "\t\tsummarizeBy", "summarizeBy", "summarizeBy"),
        ("relationships.tmdl", "toColumn: Hands.Hand", "toColumn: Hands.Foot", "ToColumn"),
    ],
)
def test_the_deserializer_refuses_a_broken_model(broken, file, right, wrong, said):
    done = deserialize(broken(f"{MODEL}/{file}", right, wrong))
    assert done.returncode != 0 and said in done.stderr


def test_the_validator_reads_the_theme(broken):
    theme = "Poker.Report/StaticResources/RegisteredResources/Poker.json"
    found = validate_report(broken(theme, '"gridlineColor"', '"gridColour"'))
    assert "PBIR_THEME_VISUAL_PROP_UNKNOWN" in found["diagnostics"]


def test_the_m_parser_refuses_a_broken_query(broken):
    parses = m_parses(broken(f"{MODEL}/tables/Five.tmdl", '.parquet"))', '.parquet")'))
    assert [name for name, is_parsed in parses.items() if not is_parsed] == ["Five"]


@pytest.mark.parametrize(
    ("visual", "right", "wrong", "code"),
    [
        ("HoleCards2", '"Data"', '"Values"', "PBIR_ROLE_UNKNOWN"),
        ("HoleCards4", '"rowSubtotals"', '"rowTotals"', "PBIR_FORMATTING_PROP_UNKNOWN"),
    ],
)
def test_the_validator_refuses_a_broken_report(broken, visual, right, wrong, code):
    found = validate_report(broken(f"{PAGES}/HoleCards/visuals/{visual}/visual.json", right, wrong))
    assert found["result"] == "failed" and code in found["diagnostics"]
