"""The command's entry point. Importing is most of a quick command's time, so it is trimmed here."""

import gc
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that only spin.
    gc.set_threshold(200_000)  # Spares the collector from walking all that is being imported.
    try:
        from pokertables.cli import run
    except KeyboardInterrupt:
        sys.exit(130)
    try:
        run()
    finally:
        gc.freeze()  # And spares the exit.


if __name__ == "__main__":
    main()
