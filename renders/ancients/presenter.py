"""The card game's presenter: each of its jobs is handed to the module that does it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.ancients.acting import Acting
from engine.ancients.actions import Attack
from engine.ancients.arrivals import Placing
from engine.ancients.battle import Battle, battle_of
from engine.ancients.board import GRID, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.combat import BattleBack, Defend, Flags
from engine.ancients.events import Declared
from engine.ancients.falling_back import FallBack
from engine.ancients.game import AncientsGame
from engine.ancients.ordering import card_changes
from engine.ancients.turns import ChooseCard
from engine.ancients.vocabulary.scenario import AncientsScenario
from engine.game import SIDES, Event, Side
from engine.scenario import Scenario
from engine.spelling import counted
from renders.ancients import choices, completions, report, rulebook, shorthand
from renders.ancients.odds import between
from renders.ancients.panel import page_for
from renders.ancients.panel.doctrine import first_strike_notice
from renders.ancients.scene import counter, scene
from renders.ancients.wording import card_title, name
from renders.phrases import spaced
from renders.presenter import Completion, Panel, Presenter, Topic
from renders.scene import CardFace, Counter, Scene


def _battle(scenario: Scenario) -> Battle:
    assert isinstance(scenario, AncientsScenario)
    return battle_of(scenario)


class AncientsPresenter(Presenter[AncientsGame]):
    title = "Card game"
    deals_cards = True

    def scene(self, view: AncientsGame, events: Sequence[Event] = ()) -> Scene:
        return scene(view.position, events)

    def report(self, view: AncientsGame, events: Sequence[Event]) -> list[str]:
        return report.report(view.position, events)

    def headline(self, view: AncientsGame, events: Sequence[Event]) -> str:
        return report.headline(view.position, events)

    def epilogue(self, view: AncientsGame, events: Sequence[Event]) -> str:
        return report.epilogue(view.position, events)

    def prompt(self, view: AncientsGame, side: Side) -> str:
        position = view.position
        match view.question:
            case Defend(unit=unit):
                return f"**{name(position, unit)}** are attacked. How do they answer?"
            case Flags(unit=unit):
                return f"do **{name(position, unit)}** ignore the flags?"
            case FallBack(piece=piece):
                return f"which way for **{name(position, piece)}**?"
            case BattleBack(unit=unit):
                return f"do **{name(position, unit)}** battle back?"
            case Placing():
                return "place your troops."
            case Acting():
                return "go on with your turn."
        return "your turn."

    def board_text(self, view: AncientsGame) -> str:
        position, battle = view.position, view.position.battle
        lines = [f"{battle.scenario.title}. {scene(position, ()).caption}. Row A is the bottom edge."]
        for side in SIDES:
            lines.append(f"{battle.side_name(side)}: {position.banners[side]} of {battle.targets[side]} banners.")
            for piece in sorted(position.on_board(side), key=lambda piece: position.at[piece]):
                who, at = position.pieces[piece], position.at[piece]
                strength = (
                    "leader" if who.is_leader else f"{spaced(who.type)}, {counted(position.blocks[piece], 'block')}"
                )
                lines.append(f"{hex_name(at)}: {who.title}, {strength}.".replace(f", {who.title.lower()},", ","))
        kinds: dict[str, list[str]] = {}
        for at in GRID.names:
            for terrain in position.ground.tiles.get(at, ()):
                kinds.setdefault(spaced(terrain.id).capitalize(), []).append(hex_name(at))
        lines += [f"{kind}: {' '.join(hexes)}." for kind, hexes in kinds.items()]
        for objective in scene(position, ()).objectives:
            holder = "nobody" if objective.holder is None else battle.side_name(objective.holder)
            lines.append(f"{objective.name}: {' '.join(map(hex_name, objective.hexes))}, held by {holder}.")
        return "\n".join(lines)

    def briefing(self, scenario: Scenario) -> list[str]:
        return rulebook.briefing(_battle(scenario))

    def topics(self, scenario: Scenario | None) -> list[Topic]:
        return rulebook.topics(_battle(scenario) if scenario else None)

    def legend(self, view: AncientsGame) -> list[tuple[Counter, str]]:
        position = view.position
        units = {(p.side, p.type, p.profile.label): p for p in position.pieces if not p.is_leader}
        return [(replace(counter(position, p.id), strength=p.profile.blocks), p.profile.label) for p in units.values()]

    def first_turn(self) -> str:
        return rulebook.FIRST_TURN

    def odds(self, view: AncientsGame, attacker: str, target: str) -> str:
        return between(view.position, attacker, target)

    def panel(self, view: AncientsGame, side: Side, focus: str = "") -> Panel:
        return page_for(view, side, focus)

    def complete(self, view: AncientsGame, side: Side | None, command: str, given: Sequence[str]) -> list[Completion]:
        return completions.complete(view, side, command, given)

    def orders_for(self, view: AncientsGame, side: Side, command: str, given: Sequence[str]) -> str:
        return completions.orders_for(view, side, command, given)

    def as_meant(self, view: AncientsGame, side: Side, typed: Sequence[str]) -> list[str]:
        return shorthand.as_meant(view, side, typed)

    def rehearsed(self, view: AncientsGame, side: Side, plan: Sequence[str]) -> tuple[AncientsGame, list[Event]]:
        """A last attack gets its arrow, though it is not carried out."""
        trial, events = super().rehearsed(view, side, plan)
        if plan and isinstance(attack := trial.read(side, plan[-1]), Attack):
            origin, at = trial.position.at[attack.unit], trial.position.at[attack.target]
            events.append(Declared(attack.unit, origin, attack.target, at, GRID.distance(origin, at) > 1, False))
        return trial, events

    def hand(self, view: AncientsGame, side: Side) -> list[CardFace]:
        position, faces = view.position, []
        choosing = isinstance(view.question, ChooseCard) and side in view.waiting_for()
        for id_ in position.hands[side]:
            card, changes = CARDS[id_], card_changes(position, side, id_)
            promise = choices.promise(position, id_) if choosing else None
            notes = [f"Orders {promise.words if promise.orders else 'nobody'} now"] if promise else []
            if choosing and id_ == "counter-attack" and position.last_card:
                notes = [f"As {card_title(position.last_card)}"]
            notes += [f"see {position.battle.card_rules[index].rule.title}" for index in changes[:1]]
            left, center, right = card.quotas[0] if card.quotas else (0, 0, 0)
            faces.append(CardFace(card.title, card.text, card.kind, id_, (left, center, right), "; ".join(notes)))
        return faces

    def notice(self, view: AncientsGame, side: Side) -> str:
        return first_strike_notice(view.position, side)


PRESENTER = AncientsPresenter()
