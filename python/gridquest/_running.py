"""Runs long work in a thread, so that the caller's can show progress and heed Ctrl-C."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, NoReturn, TypeVar

from . import _native
from ._errors import Interrupted
from ._results import Result
from ._values import whole_or_none

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

POLL_SECONDS = 0.1
_QUIET_SECONDS = 1.0
_MOST_THREADS = 1024


def control(threads: int | None) -> _native.Progress:
    return _native.Progress(whole_or_none("threads", threads, 1, _MOST_THREADS))


def progress_bar(show: bool | None) -> "tqdm[NoReturn]":
    """By default it shows on a terminal and in a notebook, once the work has taken a while."""
    from tqdm import tqdm

    if show is None:
        show = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(disable=not show, delay=_QUIET_SECONDS, leave=False, unit_scale=True, miniters=0)


def run(work: Callable[[], T], counts: _native.Progress, progress: bool | None) -> T:
    """On Ctrl-C it stops the work, and raises `Interrupted` with any result that it then gives."""
    with ThreadPoolExecutor(1, "gridquest") as pool, progress_bar(progress) as bar:
        future = None
        try:
            future = pool.submit(work)
            while wait([future], POLL_SECONDS).not_done:
                unit, done, expected = counts.counts()
                bar.unit, bar.total = f" {unit}", max(expected, done) if expected else None
                bar.update(done - bar.n)
        except KeyboardInterrupt:
            counts.stop()
            interrupted = Interrupted()
            if future and not future.exception() and isinstance(future.result(), Result):
                interrupted.partial = future.result()
            raise interrupted from None
        except BaseException:
            # A signal handler's exception must not wait for the work either.
            counts.stop()
            raise
    return future.result()
