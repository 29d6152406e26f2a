"""The ``warfare`` rule set behind the interface that Discord and the terminal share."""

from collections.abc import Sequence

from engine.game import Event, Side
from engine.scenario import Scenario
from engine.warfare.field import Field, field_of
from engine.warfare.game import WarfareGame
from engine.warfare.scenario import WarfareScenario
from renders.phrases import value_of
from renders.presenter import Completion, Panel, Presenter, Topic
from renders.scene import Counter, Scene
from renders.warfare import briefing, completions, odds, panel, report, rulebook, scene, summary


def _field(scenario: Scenario) -> Field:
    assert isinstance(scenario, WarfareScenario)
    return field_of(scenario)


class WarfarePresenter(Presenter[WarfareGame]):
    title = "Written orders"

    def scene(self, view: WarfareGame, events: Sequence[Event] = ()) -> Scene:
        return scene.scene(view, events)

    def report(self, view: WarfareGame, events: Sequence[Event]) -> list[str]:
        return report.report(view, events)

    def headline(self, view: WarfareGame, events: Sequence[Event]) -> str:
        return summary.headline(view, events)

    def prompt(self, view: WarfareGame, side: Side) -> str:
        return summary.prompt(view)

    def epilogue(self, view: WarfareGame, events: Sequence[Event]) -> str:
        return summary.epilogue(view, events)

    def board_text(self, view: WarfareGame) -> str:
        return summary.board_text(view)

    def briefing(self, scenario: Scenario) -> list[str]:
        return briefing.briefing(_field(scenario))

    def topics(self, scenario: Scenario | None) -> list[Topic]:
        return briefing.topics(_field(scenario) if scenario else None)

    def legend(self, view: WarfareGame) -> list[tuple[Counter, str]]:
        return scene.legend(view)

    def first_turn(self) -> str:
        return rulebook.FIRST_TURN

    def odds(self, view: WarfareGame, attacker: str, target: str) -> str:
        unit, other = (odds.find_unit(view.position, value_of(text)) for text in (attacker, target))
        return odds.odds(view.position, unit, other)

    def panel(self, view: WarfareGame, side: Side, focus: str = "") -> Panel:
        return panel.panel(view, side, focus)

    def complete(self, view: WarfareGame, side: Side | None, command: str, given: Sequence[str]) -> list[Completion]:
        return completions.complete(view, side, command, given)

    def orders_for(self, view: WarfareGame, side: Side, command: str, given: Sequence[str]) -> str:
        return completions.orders_for(view, side, command, given)

    def as_meant(self, view: WarfareGame, side: Side, typed: Sequence[str]) -> list[str]:
        return completions.as_meant(view, side, typed)

    def rehearsed(self, view: WarfareGame, side: Side, plan: Sequence[str]) -> tuple[WarfareGame, list[Event]]:
        trial, events = super().rehearsed(view, side, plan)
        trial.sheets[side].sealed = True  # Or the usual suggestions would be drawn in the plan's place.
        return trial, events


PRESENTER = WarfarePresenter()
