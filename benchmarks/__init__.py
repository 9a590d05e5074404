"""`make bench`: our speed beside a peer's, in the same run."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))  # For the dealer of hands.
