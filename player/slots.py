"""Running jobs for a page, on whatever workers there are."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Protocol

from ..model.deadline import OutOfTime
from ..model.errors import PuzzleError
from .parcels import Finding, Job
from .wording import reported


class Workers(Protocol):
    @property
    def out_of_time(self) -> str:
        """What to say when a job meets the time limit."""

    def run(self, job: Job[Finding]) -> AsyncGenerator[Finding, None]:
        """What a job reports, as it comes. Closing this kills the job."""


class JobSlot:
    """One job at a time: starting another cancels the one before."""

    def __init__(self, workers: Workers, changed: Callable[[], None]) -> None:
        self._workers = workers
        self._changed = changed
        self._task: asyncio.Task[None] | None = None
        self._started = 0.0
        self.label = ""  # what it is doing; nothing when idle
        self.failure = ""

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._started, 1) if self.label else 0

    def start(self, label: str, job: Job[Finding], take: Callable[[Finding], None]) -> None:
        self.cancel()
        self.label, self._started = label, time.monotonic()
        self._task = asyncio.create_task(self._run(job, take))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self.label, self.failure = None, "", ""

    async def _run(self, job: Job[Finding], take: Callable[[Finding], None]) -> None:
        failure = ""
        try:
            async with aclosing(self._workers.run(job)) as findings:
                async for finding in findings:
                    take(finding)
                    self._changed()
                    if self._task is not asyncio.current_task():  # the finding cancelled it
                        return
        except OutOfTime:
            failure = self._workers.out_of_time
        except PuzzleError as error:
            failure = str(error)
        except Exception as fault:
            failure = reported(fault)
        self.label, self.failure = "", failure
        self._changed()
