"""The secret that lets the user's own browser, and no other account, at their played hands."""

import secrets
import webbrowser
from contextlib import suppress
from pathlib import Path

import platformdirs

_BYTES = 24


def kept_secret() -> str:
    """The same at every start, so that bookmarks last, unless it cannot be saved."""
    with suppress(OSError):
        if len(kept := _private_file("secret").read_bytes()) == _BYTES:
            return kept.hex()
    new = secrets.token_bytes(_BYTES)
    with suppress(OSError):
        _private_file("secret").write_bytes(new)
    return new.hex()


def open_unseen(address: str) -> None:
    """Open the browser by way of a file, since every account can read a program's arguments."""
    with suppress(OSError):  # The address has been printed too.
        page = _private_file("open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', "ascii")
        webbrowser.open(page.as_uri())


def _private_file(name: str) -> Path:
    folder = platformdirs.user_state_path("pokertables", appauthor=False) / "page"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    (folder / name).touch(0o600)
    return folder / name
