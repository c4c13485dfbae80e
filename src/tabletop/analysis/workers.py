"""Sharing whole games out among processes, and getting them back in order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from itertools import islice, starmap
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from tabletop.analysis.playing import Job, Played, play_pickled
from tabletop.analysis.tallies import SimulationStopped

PATIENCE = 600.0

_IN_FLIGHT = 128
_WORTH_WORKERS = 2.0
"""The seconds of work left that pay for starting processes."""


def run_games(
    job: Job,
    games: int,
    workers: int | None,
    executor: Executor | None,
    patience: float,
    *,
    is_watched: bool = False,
) -> Generator[Played, None, None]:
    """A run that `is_watched` may be stopped after any chunk, so its chunks are small."""
    # The chunks depend on nothing but the number of games, so neither do the sums over them.
    size = max(1, min(20 if is_watched else 200, games // 200))
    chunks = ((first, min(size, games - first)) for first in range(0, games, size))
    if executor is not None:
        yield from _run_on(executor, job, chunks, patience)
        return
    if workers == 1:
        yield from starmap(job.play, chunks)
        return
    import loky

    began, count = time.monotonic(), workers or loky.cpu_count()
    if workers is None:
        for first, length in chunks:
            yield job.play(first, length)
            spent, done = time.monotonic() - began, first + length
            if count > 1 and spent > 0.1 and spent * (games - done) / done > _WORTH_WORKERS:
                break
        else:
            return
    # Nothing is ever sent. The system closes our end however this process dies, `kill -9` included.
    lifeline, our_end = Pipe(duplex=False)
    with lifeline, our_end:
        pool = loky.ProcessPoolExecutor(count, initializer=_follow_parent, initargs=(lifeline,))
        try:
            yield from _run_on(pool, job, chunks, patience)
        finally:
            pool.shutdown(kill_workers=True)


def _follow_parent(lifeline: Connection) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when its parent does."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _run_on(
    executor: Executor, job: Job, chunks: Iterator[tuple[int, int]], patience: float
) -> Iterator[Played]:
    import cloudpickle

    try:
        pickled = cloudpickle.dumps(job)
    except Exception as error:
        message = f"The game cannot be sent to workers ({error}). Run it with one worker."
        raise SimulationStopped(message) from error
    pending: deque[Future[Played]] = deque()
    try:
        while True:
            for chunk in islice(chunks, _IN_FLIGHT - len(pending)):
                pending.append(executor.submit(play_pickled, pickled, *chunk))
            if not pending:
                return
            yield pending[0].result(patience)
            pending.popleft()
    except TimeoutError:
        raise SimulationStopped(f"No worker has answered for {patience:g} seconds.") from None
    except (Exception, CancelledError) as error:
        cause = f"{type(error).__name__}: {str(error).strip()}".splitlines()[0]
        raise SimulationStopped(f"A worker died or failed. {cause}") from error
    finally:
        if not type(executor).__module__.startswith("loky"):  # Ours is shut down whole.
            for future in pending:
                future.cancel()
