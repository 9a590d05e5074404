"""The command's entry point. Importing is most of a quick command's time, so it is trimmed here."""

import gc
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that only spin.
    gc.disable()
    try:
        import pokertables.cli.options  # What every command needs.
    except KeyboardInterrupt:
        sys.exit(130)
    gc.freeze()  # Spares the collector, and the exit, from walking all that was imported.
    gc.enable()
    pokertables.cli.run()


if __name__ == "__main__":
    main()
