"""Files, folders, globs and zips, as people really have them."""

import gzip
import os
import sys
import zipfile
from pathlib import Path

import polars as pl
import pytest

import dealer
import pokertables
from helpers import SAMPLES, refusal, run, snapshot
from pokertables.played import histories, splitting
from pokertables.played.formats.format import MOST_HAND_CHARACTERS
from pokertables.played.histories import Histories
from pokertables.played.texts import as_one_text, in_schema

STARS = (SAMPLES / "histories/stars.txt").read_text("utf-8")
OTHER_SITE = "***** Hand History for Game 1 *****\nkit posts small blind [$0.01]\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX")


def texts(*paths):
    found = Histories(paths)
    batches = (batch.select("File", "Line", "Text") for batch, _ in found.batches())
    return [row for batch in batches for row in batch.rows()], found


def accounts(found):
    return found.read, len(found.not_read), found.passed_over


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "data",
    [
        STARS.encode("utf-8-sig"),
        STARS.encode("utf-16"),
        STARS.encode("cp1252"),
        STARS.replace("\n", "\r\n").encode(),
        STARS.replace("\n", "\r").encode(),
        STARS.encode() + b"\0" * 20,
    ],
)
def test_text_is_decoded_as_for_any_other_file(loader, data):
    assert texts(loader.write(data))[0] == texts(loader.write(STARS))[0]


def test_a_file_that_ends_within_a_character(loader):
    whole = STARS[: STARS.index("PokerStars Zoom")]
    found, _ = texts(loader.write((whole + whole[: whole.index("ë") + 1]).encode()[:-1]))
    assert found[0][2] == whole.strip()


def test_files_that_were_joined_with_no_line_end(loader):
    hands = [hand.strip() for hand in dealer.hands(3)]
    assert [text for _, _, text in texts(loader.write("\ufeff".join(hands)))[0]] == hands


def test_the_heading_of_an_emailed_history_is_no_hand(loader):
    heading = "Transcript for your last game\n\n*********** # 1 **************\n"
    assert len(texts(loader.write(heading + dealer.history(1)))[0]) == 1


def test_a_long_file_is_cut_between_hands(loader, monkeypatch):
    path = loader.write("A title\n\n" + dealer.history(400))
    whole, _ = texts(path)
    lines = path.read_text("utf-8").split("\n")
    assert all(lines[line - 1] == text.split("\n")[0] for _, line, text in whole)
    monkeypatch.setattr(splitting, "_BLOCK_CHARACTERS", 70_000)
    monkeypatch.setattr("pokertables.files.encoding.BLOCK_BYTES", 10_007)
    assert texts(path)[0] == whole
    assert len(whole) == 400


def test_a_folder_with_all_sorts(loader):
    (loader.folder / "2026").mkdir()
    loader.write(dealer.history(2), "2026/HH [1].txt")
    loader.write("Fold more.", "notes.txt")
    loader.write(gzip.compress(dealer.history(4, 2).encode()), "old.txt.gz")
    loader.write("", "empty.txt")
    zipped(loader.folder / "empty.zip", {})
    pl.DataFrame({"Text": ["mine"]}).write_parquet(loader.folder / "mine.parquet")
    loader.write("no parquet", "odd.parquet")
    loader.write(OTHER_SITE, "party.txt")
    loader.write(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "table.png")
    loader.write("no zip", "broken.zip")
    inner = {"../../evil.txt": dealer.history(3, 1, site="GGPoker"), "inner.zip": ""}
    inner["__MACOSX/._evil.txt"] = b"\0\5\x16\7\xff\x81"
    zipped(loader.folder / "gg.ZIP", inner)
    before = snapshot(loader.folder.parent)
    result = run("load", loader.folder, "--played", loader.store, "--format", "csv")
    assert result.stdout.splitlines() == [
        "Loaded,AlreadyLoaded,Problems,FilesRead,FilesNotRead,FilesPassedOver,Summaries",
        "9,0,0,3,4,6,0",
    ]
    for said in ("it is PartyPoker's", "broken.zip cannot be", "within a zip", "odd.parquet"):
        assert said in result.stderr
    after = snapshot(loader.folder.parent)
    assert {path: after[path] for path in after if not path.is_relative_to(loader.store)} == before
    assert f"{loader.folder / 'gg.ZIP'}/../../evil.txt" in loader.table("PlayedHands")["File"]
    assert "no hand came from" in refusal(
        "unload", loader.folder / "../evil.txt", "--played", loader.store
    )


@posix
def test_links_are_followed_once_and_odd_files_do_no_harm(loader, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/a.txt").write_text(dealer.history(2))
    for name, target in {"linked": "../elsewhere", "up": "..", "lost": "no", "me": "me"}.items():
        (loader.folder / name).symlink_to(target)
    for name in ("pipe.txt", "pipe.zip", "pipe.parquet"):
        os.mkfifo(loader.folder / name)
    found, files = texts(loader.folder)
    assert [file for file, _, _ in found] == [str(loader.folder / "linked/a.txt")] * 2
    assert accounts(files) == (1, 2, 3)
    assert files.not_read[0] == f"cannot read {loader.folder / 'lost'}: No such file or directory"


def test_a_gzipped_file_that_is_damaged_or_past_the_limit_is_named(loader, monkeypatch):
    packed = gzip.compress(STARS.encode())
    assert accounts(texts(loader.write(packed[:-20], "cut.txt.gz"))[1]) == (0, 1, 0)
    monkeypatch.setattr(histories, "MOST_UNZIPPED_BYTES", 1000)
    [said] = texts(loader.write(packed, "big.txt.gz"))[1].not_read
    assert "big.txt.gz: it unpacks to more than the limit" in said


def test_a_store_within_a_zip_is_named(loader):
    path = zipped(loader.folder / "backup.zip", {"tables/HandTexts/part-000001.parquet": "PAR1"})
    assert "unpack it" in texts(path)[1].not_read[0]


@pytest.mark.parametrize(
    "facts",
    [
        {"Format": "PokerStars"},
        {"Format": None},
        {"Format": "GGPoker", "Zone": "UTC+3"},
        {"Format": "another", "Context": 'a "head"\nof two lines'},
    ],
)
def test_texts_that_we_wrote_out_are_read_back_with_what_their_files_said(loader, facts):
    first, second = (hand.strip() for hand in dealer.hands(2))
    text = second if facts["Format"] else second[second.index("*** HOLE") :]
    given = in_schema(pl.DataFrame([{"Text": first, "Format": "PokerStars"}]))
    given.extend(in_schema(pl.DataFrame([{"Text": text, **facts}])))
    [(found, _)] = Histories([loader.write(as_one_text(given))]).batches()
    plain = ["Format"] * (facts == {"Format": "PokerStars"})
    columns = [name for name in ["Text", "Format", "Context", "Zone"] if name not in plain]
    assert found[columns].equals(given[columns])


def test_globs_and_paths_given_twice(loader):
    one, other = (loader.write(dealer.history(2, n), f"HH [{n}].txt") for n in (1, 2))
    assert len(texts(one)[0]) == 2
    assert len(texts(loader.folder.parent / "**" / "HH*.txt", other)[0]) == 4


def test_nothing_to_read_is_refused_and_makes_no_store(loader):
    def refused(*paths):
        return refusal("load", *paths, "--played", loader.store)

    assert "found no hand history that we read in 0 files" in refused(loader.folder)
    assert "party.txt was not read" in refused(loader.write(OTHER_SITE, "party.txt"))
    assert "there is no file or folder nowhere/*.txt" in refused(
        loader.write(STARS), "nowhere/*.txt"
    )
    assert "there is no file" in refused("")
    assert not loader.store.exists()
    with pytest.raises(pokertables.PokerError, match="give a file"):
        pokertables.load(played=loader.store)


def test_the_output_may_not_replace_a_history(loader):
    path = loader.write(STARS, "hands.csv")
    assert "hands.csv" in refusal("load", loader.folder, "-o", path, "--played", loader.store)
    assert path.read_text("utf-8") == STARS


def test_a_zip_past_the_limit_is_not_unpacked(loader, monkeypatch):
    path = zipped(loader.folder / "big.zip", {"a.txt": STARS, "b.txt": STARS})
    monkeypatch.setattr(histories, "MOST_UNZIPPED_BYTES", len(STARS) * 3 // 2)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert "unpacks to more than the limit" in refusal("load", path, "--played", loader.store)


def test_a_packing_that_has_no_bound_is_not_unpacked(loader):
    with zipfile.ZipFile(path := loader.folder / "odd.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", STARS)
    assert "packed in an unusual way" in refusal("load", path, "--played", loader.store)


def test_a_folder_that_cannot_be_listed_is_reported(loader, monkeypatch):
    (loader.folder / "private").mkdir()
    iterdir = Path.iterdir

    def refusing(path):
        if path.name == "private":
            raise PermissionError(13, "Permission denied", path)
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    [said] = texts(loader.folder)[1].not_read
    assert said.startswith(f"cannot read {loader.folder / 'private'}")


def test_a_damaged_member_does_not_stop_the_others(loader):
    path = zipped(loader.folder / "gg.zip", {"a.txt": STARS, "b.txt": dealer.history(2)})
    data = path.read_bytes()
    path.write_bytes(data[:100] + bytes(50) + data[150:])
    found, files = texts(path)
    assert (len(found), files.read) == (2, 1)
    assert files.not_read[0].startswith(f"cannot read {path}/a.txt")


def test_a_hand_past_the_limit_is_kept_short_and_the_next_is_read(loader):
    first, second = dealer.hands(2)
    endless = first.replace("*** SUMMARY", 'kit said, "hello"\n' * 400_000 + "SUMMARY")
    found, _ = texts(loader.write(endless + second))
    assert max(len(text) for _, _, text in found) == MOST_HAND_CHARACTERS + 1
    assert found[-1][1:] == (endless.count("\n") + 1, second.strip())
