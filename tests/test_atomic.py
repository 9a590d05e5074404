import subprocess
import sys

from pokertables.atomic import replacing, scratch_beside

HALF_A_WRITE = """
import sys, pathlib, pokertables.atomic
with pokertables.atomic.replacing(pathlib.Path(sys.argv[1])) as path:
    path.write_text("theirs")
    print(flush=True)
    input()
"""


def under_way(path):
    command = [sys.executable, "-c", HALF_A_WRITE, path]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    writer.stdout.readline()
    return writer


def test_a_write_clears_what_a_killed_one_left_and_spares_a_live_one(tmp_path):
    (tmp_path / ".pokertables-settings").mkdir()
    with under_way(tmp_path / "live") as live, under_way(tmp_path / "killed") as killed:
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.glob(".pokertables-*/killed"))) == 1
        with replacing(tmp_path / "later") as path:
            path.write_text("ours")
        live.communicate(b"\n")
    assert {path.name for path in tmp_path.iterdir()} == {".pokertables-settings", "later", "live"}
    assert (tmp_path / "live").read_text() == "theirs"


def test_scratch_is_a_plain_folder_that_a_write_within_the_process_spares(tmp_path):
    (plain := tmp_path / "plain").mkdir()
    with scratch_beside(tmp_path / "one") as scratch, scratch_beside(tmp_path / "other"):
        assert scratch.stat().st_mode == plain.stat().st_mode
