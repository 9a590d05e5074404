import threading

from pokertables import progress


def test_work_that_is_kept_cannot_be_abandoned():
    token = progress.abandoned.set(event := threading.Event())
    with progress.task("Counting"):
        assert progress.abandoned.get() is event
        with progress.task("Building", once=True):
            assert progress.abandoned.get() is None
        assert progress.abandoned.get() is event
    progress.abandoned.reset(token)
