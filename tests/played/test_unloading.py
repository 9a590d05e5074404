"""There is a way out of the store, and a way back."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import dealer
import pokertables
from helpers import refusal, rows, snapshot
from pokertables import PokerError
from pokertables.played import loading

HANDS = dealer.hands(12, 1)


@pytest.fixture(scope="module")
def several(shared_loader):
    """Its files are gone. Two share a hand."""
    loader = shared_loader
    (loader.folder / "2026").mkdir()
    loader.write("\n".join(HANDS[:3]), "a.txt")
    loader.write("\n".join([*HANDS[2:6], HANDS[6][:400]]), "2026/b.txt")
    with zipfile.ZipFile(loader.folder / "c.zip", "w") as archive:
        archive.writestr("one.txt", dealer.history(2, 2, site="GGPoker"))
        archive.writestr("two.txt", HANDS[7])
    upload = loader.write(HANDS[8], "temporary")
    assert loader.load(names={upload: "Uploads/a.txt"}, zone="Asia/Tokyo") == (10, 1, 1)
    shutil.rmtree(loader.folder)
    return loader


@pytest.fixture
def loaded(several, loader):
    shutil.copytree(several.store, loader.store)
    return loader


def test_the_files_are_listed_as_unload_takes_them(several):
    listed = pokertables.loaded_files(played=several.store)
    counts = {file: (hands, problems) for file, hands, problems, *_ in listed.rows()}
    assert counts == {
        str(several.folder / "2026/b.txt"): (4, 1),
        str(several.folder / "a.txt"): (3, 0),
        str(several.folder / "c.zip"): (3, 0),
        "Uploads/a.txt": (1, 0),
    }
    times = several.table("PlayedHands").filter(File=str(several.folder / "2026/b.txt"))["PlayedAt"]
    times.append(
        several.table("PlayedHands").filter(File=str(several.folder / "a.txt"))["PlayedAt"]
    )
    both = listed.filter(listed["Hands"] + listed["Problems"] == 5)
    assert both["LastPlayedAt"].item() == times.max() > both["FirstPlayedAt"].item() > times.min()
    assert [row["File"] for row in rows("unload", "--played", several.store)] == list(
        listed["File"]
    )


def test_hands_that_came_only_from_a_file_go_and_come_back(several, loaded):
    [counts] = rows("unload", several.folder / "2026", "--played", loaded.store)
    assert (counts["Unloaded"], counts["Problems"], counts["Files"]) == (3, 1, 1)
    assert str(several.folder / "2026/b.txt") not in loaded.table("PlayedHands")["File"]
    rest = loaded.unload(several.folder, "Uploads")
    assert (rest["Unloaded"], rest["Files"]) == (7, 3)
    with pytest.raises(PokerError, match="no hands are loaded"):
        loaded.table("PlayedHands")
    assert loaded.load(counts["SavedIn"], rest["SavedIn"]) == (10, 1, 1)
    assert loaded.everything() == several.everything()
    assert pokertables.loaded_files(played=loaded.store).equals(
        pokertables.loaded_files(played=several.store)
    )

    saved = Path(rest["SavedIn"])
    saved.write_bytes(saved.read_bytes().replace(b"Tokyo", b"Seoul") + b" ")
    assert "it is damaged" in refusal("load", saved, "--played", loaded.store)


def test_a_path_that_names_nothing_changes_nothing(several):
    before = snapshot(several.store)
    said = refusal("unload", several.folder, "elsewhere", "--played", several.store)
    assert "no hand came from 'elsewhere': unload with no path lists the files" in said
    assert snapshot(several.store) == before


def test_another_store_is_loaded_and_unloaded(several, loaded, tmp_path):
    loaded.unload(several.folder / "c.zip")  # Its old parts and saved texts are no part of it.
    other = loaded.store.rename(tmp_path / "other")
    before = snapshot(other)
    assert loaded.load(other, loaded.write(HANDS[8] + "\n" + HANDS[9])) == (8, 2, 1)
    files = loaded.counts.select("FilesRead", "FilesNotRead", "FilesPassedOver").row(0)
    assert files == (2, 0, len(before) - 1)
    assert snapshot(other) == before
    pokertables.load(loaded.write(HANDS[10], "later.txt"), played=other)
    assert loaded.load(other) == (1, 8, 1)
    assert loaded.plainly_read("HandTexts")["Copies"].list.len().sum() == 2  # As before.
    assert loaded.unload(other)["Unloaded"] == 7
    assert loaded.table("PlayedHands").height == 2


NAMES = {
    "a": "h/a.txt",
    "b": "h/2026/b.txt",
    "odd": "h/2026/../HH [1].txt",
    "one": "h/c.zip/one.txt",
    "climbs": "h/c.zip/../../d.txt",
    "longer": "h2/a.txt",
}


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("h", "a b odd one climbs"),
        ("h/2026", "b"),
        ("h/2026/../a.txt", "a"),
        ("h/HH [1].txt", "odd"),
        ("h/c.zip", "one climbs"),
        ("h/c.zip/one.txt", "one"),
        ("h/*.txt", "a odd"),
        ("h/**/b*", "b"),
        ("./h?", "longer"),
        ("h2/a.txt", "upload"),
        ("./h2/a.txt", "longer"),
        ("h2/*.txt", "upload"),
        ("d.txt", ""),
        ("h/a", ""),
        ("", ""),
    ],
)
def test_which_files_a_path_names(tmp_path, monkeypatch, path, named):
    monkeypatch.chdir(tmp_path)
    files = {f"{tmp_path}{os.sep}{name}": short for short, name in NAMES.items()}
    files["h2/a.txt"] = "upload"
    if named:
        assert {files[name] for name in loading._names_under([path], files)} == {*named.split()}
    else:
        with pytest.raises(PokerError, match="no hand came from"):
            loading._names_under([path], files)


@pytest.mark.skipif(os.name == "nt", reason="it needs links")
def test_a_file_is_named_through_a_link_or_without(tmp_path):
    (tmp_path / "link").symlink_to("real")
    files = [f"{tmp_path}/link/a.txt", f"{tmp_path}/real/b.txt"]
    for name in ("link", "real"):
        assert {*loading._names_under([tmp_path / name], files)} == {*files}
