"""Where jobs run: the interface, its local form, and feeding it without reading far ahead."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import Empty, LifoQueue

from .job import Job, Record, Setup
from .machine import Machine, this_machine
from .supervisor import Supervisor

WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait


class Crew:
    """Supervisors for any number of threads. A worker starts only when all others are busy."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._idle: LifoQueue[Supervisor] = LifoQueue()
        self._all: list[Supervisor] = []
        self._stopped = False

    def run(self, job: Job) -> Record:
        try:
            supervisor = self._idle.get_nowait()
        except Empty:
            supervisor = Supervisor(self._setup)
            self._all.append(supervisor)
            if self._stopped:
                supervisor.stop()
        try:
            return supervisor.run(job)
        finally:
            self._idle.put(supervisor)

    def stop(self) -> None:
        """Kill every worker, and wait for the jobs that this cuts short."""
        self._stopped = True
        supervisors = list(self._all)
        for supervisor in supervisors:
            supervisor.stop()
        for _ in supervisors:
            self._idle.get().close()


class Pool(ABC):
    window: int  # how many jobs may be under way or waiting

    @abstractmethod
    def submit(self, job: Job) -> Future[Record]: ...

    @abstractmethod
    def machines(self) -> list[Machine]:
        """The machines that the jobs run on."""

    @abstractmethod
    def close(self) -> None:
        """Abandon unfinished jobs, and end the workers."""

    def collect(self, job: Job, finished: Future[Record]) -> Record:
        return finished.result()

    def run(self, jobs: Iterable[Job], deliver: Callable[[Record], None]) -> None:
        """Run the jobs, and hand over each result as it arrives, one at a time.

        Results arrive on other threads, so neither slow input nor Ctrl-C can hold one up or tear
        it. None is delivered after this has returned or raised.
        """
        changed = threading.Condition()
        errors: list[Exception] = []
        under_way = 0
        accepting = True

        def finish(job: Job, finished: Future[Record]) -> None:
            nonlocal under_way
            with changed:
                try:
                    if accepting and not errors:
                        deliver(self.collect(job, finished))
                except Exception as error:
                    errors.append(error)
                under_way -= 1
                if errors or under_way in (0, self.window // 2):
                    changed.notify()

        def wait_for(most: int) -> None:
            with changed:
                while not changed.wait_for(lambda: errors or under_way <= most, WAKE_SECONDS):
                    pass
            if errors:
                raise errors[0]

        try:
            for job in jobs:
                if errors or under_way >= self.window:
                    wait_for(self.window // 2)
                with changed:
                    under_way += 1
                self.submit(job).add_done_callback(partial(finish, job))
            wait_for(0)
        finally:
            with changed:
                accepting = False


class LocalPool(Pool):
    def __init__(self, setup: Setup, workers: int) -> None:
        self.window = 16 * workers
        self._crew = Crew(setup)
        self._threads = ThreadPoolExecutor(workers)

    def submit(self, job: Job) -> Future[Record]:
        return self._threads.submit(self._crew.run, job)

    def machines(self) -> list[Machine]:
        return [this_machine()]

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._crew.stop()
