"""The commands, queries and programs in the docs run, and print what the docs show."""

import re
import shlex
import shutil

import pytest

import pokertables
from helpers import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {"export hyper": pytest.mark.tableau, "pyspark": pytest.mark.spark}


def blocks(language):
    return [
        pytest.param(
            text, id=f"{page.stem}-{number}", marks=[m for w, m in NEEDS.items() if w in text]
        )
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    for folder in ("tests/samples", "sql/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")


@pytest.mark.parametrize("text", blocks("console"))
def test_commands(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command)
        result = run(*arguments)
        assert (program, result.exit_code) == ("pokertables", 0), result.stderr
        assert not shown or result.stdout == shown


@pytest.mark.parametrize("text", blocks("sql"))
def test_queries(text):
    assert pokertables.sql(text).height > 0


@pytest.mark.parametrize("text", blocks("python"))
def test_programs(text, tmp_path):
    if "poker-parquet" in text:
        pokertables.export("parquet", "poker-parquet", "RankLookup,FlushLookup")
        text = text.replace("poker-parquet", str(tmp_path / "poker-parquet"))  # For Spark's JVM.
    *steps, last = text.strip().splitlines()
    exec("\n".join(steps), names := {})
    assert eval(last.removesuffix(".show()"), names) is not None


@pytest.mark.parametrize("text", blocks("toml"))
def test_game_files(text, tmp_path):
    (tmp_path / "game.toml").write_text(text)
    assert 0.9 < pokertables.video_poker.analyze("game.toml")["Return"].sum() < 1.1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    targets = re.search(r"\.PHONY: (.*)", (ROOT / "Makefile").read_text())[1].split()
    assert set(re.findall(r"(?:`|^)make ([a-z-]+)", text, re.MULTILINE)) <= set(targets)
    for file, _, heading in (link.partition("#") for link in re.findall(r"\]\((.+?)\)", text)):
        linked = page.parent / file if file else page
        assert linked.exists()
        if heading:
            assert re.search(
                rf"(?im)^#+ {heading.replace('-', '[ -]')}$", linked.read_text("utf-8")
            )
