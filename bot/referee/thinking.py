"""A computer player's thinking, and the processes that do it. They are sent a seat's view and no more."""

import multiprocessing
import signal
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from random import Random
from typing import Any, NamedTuple

import scenarios
from bot.referee.cache import Recent
from bot.referee.faults import trace
from engine.game import Side
from engine.rulesets import computer, rule_set
from engine.scenario import Scenario

TIME_LIMIT = 90
"""Seconds. A level's budget is counted in work, so this stops only a worker that hangs."""

_scenarios = Recent[str, Scenario](16)


class NoAnswer(Exception):
    """The worker died, hung or failed. The text is safe to log."""


@dataclass(frozen=True, repr=False)
class Question:
    scenario_hash: str
    scenario: dict[str, Any]
    view: dict[str, Any]
    side: Side
    level: str
    """One of the rule set's, or ``random``."""
    seed: bytes


class Answer(NamedTuple):
    orders: tuple[str, ...]
    reason: str


def think(question: Question) -> Answer:
    scenario = _scenarios.get(question.scenario_hash, lambda: scenarios.restore(question.scenario))
    view = rule_set(scenario.rules).game.load(scenario, question.view)
    plan = computer(scenario, question.level)(view.copy(), question.side, Random(question.seed))
    return Answer(tuple(plan.orders(view, question.side)), plan.reason)


def _answer(question: Question) -> Answer | NoAnswer:
    try:
        return think(question)
    except Exception as error:
        return NoAnswer(trace(error))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then stops its workers.
    with suppress(EOFError, OSError):  # The bot has gone.
        while True:
            pipe.send(_answer(pipe.recv()))


class _Worker:
    """One process, started when first needed and again after it dies."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None

    def ask(self, question: Question) -> Answer | NoAnswer:
        try:
            if not (self.process and self.process.is_alive()):
                self._start()
            self._pipe.send(question)
            if self._pipe.poll(TIME_LIMIT):
                answer: Answer | NoAnswer = self._pipe.recv()
                return answer
            cause = f"The worker took more than {TIME_LIMIT} seconds."
        except (EOFError, OSError):
            cause = "The worker died."
        self.stop()
        return NoAnswer(cause)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would inherit every secret in memory.
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), name="hexarch-computer", daemon=True)
            process.start()
        self.process = process

    def stop(self) -> None:
        if process := self.process:
            process.kill()
            process.join()


class Thinkers:
    """A pool in which one worker's death costs only its own question. With no workers, the caller thinks."""

    def __init__(self, count: int) -> None:
        self._closed = False
        self._workers = [_Worker() for _ in range(count)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def ask(self, question: Question) -> Answer:
        """:raises NoAnswer: and then it may simply be asked again."""
        answer = self._ask_worker(question) if self._workers else _answer(question)
        if isinstance(answer, NoAnswer):
            raise answer
        return answer

    def _ask_worker(self, question: Question) -> Answer | NoAnswer:
        worker = self._idle.get()
        try:
            return NoAnswer("The bot is stopping.") if self._closed else worker.ask(question)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.stop()
