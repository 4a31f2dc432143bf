"""Run one function over a stream of work on cores or a cluster, in order and in bounded memory."""

import logging
import operator
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from types import ModuleType
from typing import Any, TypeVar

from lexmente.domain.errors import InputError, LexmenteError, MissingExtraError

Item = TypeVar("Item")
Result = TypeVar("Result")
Workers = int | str  # a number of processes, or the address of a Dask scheduler
_Pool = tuple[Callable[[Any], Any], int]  # how to submit an item, and how many run at once

_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61  # workers; its process pools allow no more
_hiding = threading.Lock()
_worker_function: list[Callable[[Any], Any]] = []  # filled only inside a worker process


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: Workers = 1
) -> Iterator[Result]:
    """`map`, over several workers.

    Each receives `function` once. It must pickle, and come from a module, not the main script.
    """
    remaining = iter(items)
    first = list(islice(remaining, 0 if jobs == 1 else 2))
    if isinstance(jobs, int) and len(first) < 2:
        yield from map(function, chain(first, remaining))
        return
    pool = _processes(function, jobs) if isinstance(jobs, int) else _cluster(function, jobs)
    with pool as (submit, width):
        pending: deque[Any] = deque()
        for item in chain(first, remaining):
            pending.append(submit(item))
            if len(pending) > 2 * width:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[_Pool]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(function,))

    def submit(item: Any) -> Any:
        with _main_script_hidden():  # submitting is what starts a worker
            return pool.submit(_work, item)

    try:
        yield submit, count
    except BrokenExecutor:
        raise LexmenteError("a worker process was killed; try again with fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _main_script_hidden() -> Iterator[None]:
    """Keep a spawned worker (macOS, Windows) from running the user's script again.

    It would do so to find what the script defines, and our workers need none of that.
    """
    from multiprocessing import get_start_method

    if get_start_method() == "fork":
        yield
        return
    with _hiding:
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = script


@contextmanager
def _cluster(function: Callable[[Any], Any], address: str) -> Iterator[_Pool]:
    """The scheduler keeps the function and each pending item, so it can redo a dead worker's."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MissingExtraError("--scheduler", "cluster") from None
    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {address} ({error}); check the address") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"the scheduler at {address} has no worker; start one")
        with warnings.catch_warnings():  # it is large, but scattered it would die with a worker
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(_identity, function, pure=False)
        try:
            yield (lambda item: client.submit(operator.call, shared, item, pure=False)), threads
        except KilledWorker as error:
            raise LexmenteError(f"workers keep dying ({error}); see their logs") from None


def _start_worker(function: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a broken pool ends its workers so
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker_function.append(function)


def _end_with_parent() -> None:
    """A killed parent shuts no pool down, and its workers would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: Any) -> Any:
    return _worker_function[0](item)


def _identity(value: Any) -> Any:
    return value
