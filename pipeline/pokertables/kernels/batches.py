"""Whether a batch of hands is worth loading Numba for."""

from collections.abc import Callable

from pokertables.kernels.compiler import Arguments, Result, loop

_A_HANDFUL = 64
_WORTH_THE_WAIT = 10_000
"""About as many hands as pass through an uncompiled loop while Numba would load."""

_hands_so_far = 0


def suited_to(hands: int, kernel: loop[Arguments, Result]) -> Callable[Arguments, Result]:
    """A handful never makes a kernel load. Larger batches do, once they have added up."""
    global _hands_so_far
    if kernel.is_loaded:
        return kernel
    if hands <= _A_HANDFUL:
        return kernel.interpreted
    _hands_so_far += hands
    return kernel if _hands_so_far > _WORTH_THE_WAIT else kernel.interpreted
