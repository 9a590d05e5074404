"""The commands, queries and programs in the docs run, and print what the docs show.

A command's output stands under it, and a query's or a program's in a text block after it. A program
may instead be a doctest. In any output, ... stands for text or lines that are left out.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest

import dealer
import pokertables
from helpers import ROOT, run

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {"export hyper": pytest.mark.tableau, "pyspark": pytest.mark.spark}
READERS = {
    ".csv": pl.read_csv,
    ".json": pl.read_json,
    ".parquet": pl.read_parquet,
    ".xlsx": pl.read_excel,
}


def blocks(language):
    """The text of each, and that of the text block after it, if there is one."""
    pattern = rf"(?s)```{language}\n(.*?)```(?:\s*```text\n(.*?)```)?"
    return [
        pytest.param(
            text,
            shown,
            id=f"{page.stem}-{number}",
            marks=[m for w, m in NEEDS.items() if w in text],
        )
        for page in PAGES
        for number, (text, shown) in enumerate(re.findall(pattern, page.read_text("utf-8")))
    ]


def check(shown, printed):
    rows = re.split(r"(?m)^--[-. ]*$", shown)[-1]
    assert re.search(r"\w", rows), f"show some of the result:\n{printed[:2000]}"
    if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        assert shown == printed[:20_000]


def stdout_of(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A player's HandHistory folder, and beside it a store that holds those hands."""
    folder = tmp_path_factory.mktemp("player")
    dealer.save(folder / "HandHistory", 3000)
    (folder / "HandHistory/today.txt").write_text(dealer.history(40, 9, wild=True)[:-300], "utf-8")
    pokertables.load(folder / "HandHistory", played=folder / "store")
    return folder


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch, request):
    monkeypatch.setenv("POKERTABLES_PLAYED", str(tmp_path / "store"))
    text = request.node.callspec.params.get("text", "")
    if re.search(r"HandHistory|Played|played_|luck|tables (results|stats|hands|replay)", text):
        wanted = "HandHistory" if "HandHistory" in text else "store"
        shutil.copytree(request.getfixturevalue("played") / wanted, tmp_path / wanted)
    for folder in ("tests/samples", "sql/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")


@pytest.mark.parametrize(("text", "_"), blocks("console"))
def test_commands(text, _):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command)
        assert program == "pokertables"
        if "-o" not in arguments:
            check(shown, stdout_of(*arguments))
            continue
        assert stdout_of(*arguments) == shown
        path = Path(arguments.pop(arguments.index("-o") + 1))
        arguments.remove("-o")
        printed = pl.read_csv(stdout_of(*arguments, "--format", "csv").encode(), infer_schema=False)
        written = READERS[path.suffix](path)
        assert (written.columns, written.height) == (printed.columns, printed.height)


@pytest.mark.parametrize(("text", "shown"), blocks("sql"))
def test_queries(text, shown):
    check(shown, stdout_of("sql", text))


@pytest.mark.parametrize(("text", "shown"), blocks("python"))
def test_programs(text, shown, tmp_path, capsys):
    if "poker-parquet" in text:
        pokertables.export("parquet", "poker-parquet", "RankLookup,FlushLookup")
        text = text.replace("poker-parquet", str(tmp_path / "poker-parquet"))  # For Spark's JVM.
    session = doctest.DocTestParser().get_doctest(text, {}, "the docs", None, 0)
    if any(example.want for example in session.examples):
        assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed
    else:
        exec(text, {})
        check(shown, capsys.readouterr().out)


@pytest.mark.parametrize(("text", "_"), blocks("toml"))
def test_game_files(text, _, tmp_path):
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
