"""Random loads, unloads, kills, damage and queries, beside a plain model of the store.

For a longer run: POKERTABLES_STORE_STEPS=300 pytest tests/played/test_store_model.py
"""

import os
import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from helpers import SAMPLES
from pokertables import PokerError
from pokertables.played import drafting, texts
from pokertables.played.store import Store

STEPS = int(os.environ.get("POKERTABLES_STORE_STEPS", "12"))
ACTS = ["load", "load", "damage", "load", "unload", "damage_texts"]
TEMPLATES = {
    hero: (SAMPLES / "store_faults" / name).read_text().split("\n\n\n")[1].strip()
    for hero, name in {"me": "mine.txt", "friend": "friends.txt"}.items()
}
TEXTS = {  # Each with its hand's number, its hero, and whether it is whole.
    text.replace("700000000102", str(number)): (str(number), hero, text == whole)
    for number in range(100, 124)
    for hero, whole in TEMPLATES.items()
    for text in (whole, whole[: whole.index("\nbb: raises")])
}


def with_texts(model, more):
    """A model is a set of texts, each with a file. One that another begins with gives way."""
    both = model | more
    return {(max((t for t, _ in both if t.startswith(text)), key=len), file) for text, file in both}


def heroes_in(model):
    sound = {TEXTS[text][0] for text, _ in model if TEXTS[text][2]}
    return {TEXTS[text][:2] for text, _ in model if TEXTS[text][0] in sound}


def texts_in(files):
    return {row for file in files for row in texts.read(file).select("Text", "File").rows()}


def stored(path):
    store = Store(path)
    return texts_in(store.tables / n for n in store.names() if n.startswith("HandTexts"))


def heroes(loader):
    query = "select HandId, Player from PlayedSeats join PlayedHands using (HandKey) where IsHero"
    try:
        found = loader.rows(query)
    except PokerError as error:
        assert "no hands are loaded" in str(error)
        return set()
    assert len(found) == len(set(found))
    return set(found)


def copy_with_links(store, target):
    """What a kill would leave. A part never changes, so a link to it is as good as a copy."""

    def copy(source, to):
        return (os.link if source.endswith(".parquet") else shutil.copy)(source, to)

    def ignore(_folder, names):
        return [name for name in names if name.endswith(".lock") or name.startswith(".checked")]

    return shutil.copytree(store, target, copy_function=copy, ignore=ignore)


class Trial:
    def __init__(self, loader, seed):
        self.loader, self.random, self.model = loader, random.Random(seed), set()
        self.kills = loader.folder.parent / "kills"

    def change(self, act, after):
        """Under queries. Each moment leaves one state or the other, and we may go on from any."""
        states, is_done, writer = [], threading.Event(), threading.current_thread()

        def watched(step):
            def watching(*arguments, **options):
                if threading.current_thread() is writer:
                    states.append(copy_with_links(self.loader.store, self.kills / str(len(states))))
                return step(*arguments, **options)

            return watching

        def query():
            while not is_done.wait(0.05):
                assert heroes(self.loader) in (heroes_in(self.model), heroes_in(after))

        with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor() as threads:
            patch.setattr(drafting, "_SMALL_PART_BYTES", self.random.choice([0, 0, 2**17]))
            for owner, name in [(shutil, "move"), (Path, "replace")]:
                patch.setattr(owner, name, watched(getattr(owner, name)))
            queries = threads.submit(query)
            try:
                result = act()
            finally:
                is_done.set()
            queries.result()
        assert stored(self.loader.store) == after
        assert all(stored(state) in (self.model, after) for state in states)
        if states and self.random.random() < 0.4:
            shutil.rmtree(self.loader.store)
            self.random.choice([self.random.choice(states), states[-1]]).rename(self.loader.store)
        self.model = stored(self.loader.store)
        shutil.rmtree(self.kills, ignore_errors=True)
        return result

    def load(self):
        some = self.random.sample(list(TEXTS), self.random.randint(1, 20))
        file = self.loader.write("\n\n\n".join(some), f"{self.random.randrange(5)}.txt")
        after = with_texts(self.model, {(text, str(file)) for text in some})
        self.change(lambda: self.loader.load(file), after)

    def unload(self):
        file = self.random.choice(sorted({file for _, file in self.model}))
        taken = {pair for pair in self.model if pair[1] == file}

        def act():
            assert texts_in([Path(self.loader.unload(file)["SavedIn"])]) == taken

        self.change(act, self.model - taken)

    def spoil(self, file):
        data = bytearray(file.read_bytes())
        data[self.random.randrange(len(data) // 2, len(data))] ^= 1 << self.random.randrange(8)
        file.write_bytes(self.random.choice([data, data[:-1], bytes(len(data))]))

    def damage(self):
        tables = self.loader.store / "tables"
        for file in self.random.sample([*sorted(tables.glob("[PT]*/*")), *[None] * 6], 2):
            if (file := file or tables / "manifest.json").exists():
                self.random.choice([self.spoil, Path.unlink])(file)

    def damage_texts(self):
        """Only its own are lost, and its bytes are kept aside."""
        part = self.random.choice(self.loader.parts("HandTexts"))
        self.model -= texts_in([part])
        self.spoil(part)
        left = part.read_bytes()
        heroes(self.loader)
        assert (self.loader.store / "damaged" / part.name).read_bytes() == left

    def check(self):
        assert heroes(self.loader) == heroes_in(self.model)
        if self.model:
            assert texts_in(self.loader.parts("HandTexts")) == self.model
            numbers = {TEXTS[text][0] for text, _ in self.model}
            hands, problems = map(self.loader.plainly_read, ["PlayedHands", "PlayedProblems"])
            assert sorted([*hands["HandId"], *problems["HandId"]]) == sorted(numbers)


def test_no_text_is_lost(loader):
    trial = Trial(loader, seed=STEPS)
    for _ in range(STEPS // len(ACTS)):
        for act in trial.random.sample(ACTS, len(ACTS)):
            getattr(trial, act if trial.model else "load")()
            trial.check()
