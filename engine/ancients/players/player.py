"""A seat's decisions, from whatever point of a turn it is asked at."""

from dataclasses import dataclass
from random import Random

from engine.ancients import attacks, deck, judgement
from engine.ancients.acting import Acting
from engine.ancients.actions import END, Action, Advance, Call, Order, Place, Play, Retreat
from engine.ancients.arrivals import Placing
from engine.ancients.board import OFF, hex_name
from engine.ancients.cards import CARDS
from engine.ancients.falling_back import FallBack
from engine.ancients.game import AncientsGame
from engine.ancients.players import reasons
from engine.ancients.players.appraisal import Appraiser
from engine.ancients.players.assault import Task, next_attack, standing_task
from engine.ancients.players.hands import keeping
from engine.ancients.players.sandtable import SandTable
from engine.ancients.players.script import Script
from engine.ancients.players.search import Search, rally
from engine.ancients.players.stations import Stations
from engine.ancients.players.style import Style
from engine.ancients.position import Position
from engine.ancients.steps import Question
from engine.ancients.turns import ChooseCard, prepare
from engine.ancients.units import Face
from engine.game import Side
from engine.players import Plan

AVERAGE_ROLL: tuple[Face, ...] = ("medium", "flag", "light", "helmet", "swords", "heavy") * 4
"""What Rally and I Am Spartacus are judged by, before they are played."""


@dataclass(frozen=True)
class Computer:
    """A :data:`engine.players.Player`."""

    style: Style

    def __call__(self, view: AncientsGame, side: Side, rng: Random) -> Plan:
        game = view.imagine(rng)
        position, question, style = game.position, game.question, self.style.roused(game.position)
        assert question is not None
        if isinstance(question, Placing):
            return _place(position, question, style)
        if not isinstance(question, ChooseCard | Acting):
            return Plan([_defend(position, question)], "The odds favour this answer.")
        if calls := [option for option in question.options(position) if isinstance(option, Call)]:
            call = min(calls, key=lambda call: keeping(position, side, call.card))
            return Plan([call], "Reinforcements are worth more than the card that calls them.")
        return _Turn(Script(game), style, rng).plan()


class _Turn:
    """The rest of a turn, as far as its next roll."""

    def __init__(self, script: Script, style: Style, rng: Random) -> None:
        self.script = script
        self.position = script.position
        self.style = style
        self.rng = rng
        self.reasons: list[str] = []

    def plan(self) -> Plan:
        script, turn = self.script, self.position.turn
        if isinstance(script.game.question, ChooseCard):
            self._play_card()
        elif turn.step == "move":
            self._rally()
            self._manoeuvre(fighting=True)
        self._advance()
        if script.open and (attack := next_attack(self.position, self.style)):
            self.reasons.append(reasons.for_attack(self.position, attack))
            script.add(attack)
        if self.position.card.moves_twice:
            self._manoeuvre(fighting=False)
        script.add(END)
        return Plan(script.actions, " ".join(filter(None, self.reasons)) or "Nothing more is worth doing in this turn.")

    def _play_card(self) -> None:
        position, style, side = self.position, self.style, self.position.turn.side
        appraiser = Appraiser(position.copy(), style)
        searches: dict[str, Search] = {}
        extras: dict[str, float] = {}
        for card in sorted(set(position.hands[side])):
            trial, healing = _played(position, card, style)
            searches[card] = Search(appraiser, trial)
            extras[card] = healing - (style.thrift and style.thrift * keeping(position, side, card))

        def value(card: str) -> float:
            return searches[card].best.value + extras[card]

        for card in sorted(searches, key=value, reverse=True)[: style.cards]:
            searches[card].improve()
        for shake in range(style.shakes):
            leading = sorted(searches, key=value, reverse=True)[:2]
            searches[leading[shake % len(leading)]].shake(self.rng)
        card = max(searches, key=value)
        self.script.add(Play(card))
        if position.card.rolls:
            self.reasons.append(f"{CARDS[card].title} promises the most, on an average roll.")
        else:
            spare = f"No card achieves much now, and {CARDS[card].title} can best be spared."
            self.reasons.append(reasons.for_turn(searches[card], f"Play {CARDS[card].title}") or spare)
        self.script.carry_out(searches[card].best.tasks)

    def _rally(self) -> None:
        position = self.position
        if position.card.rally_to and position.turn.ordering and (units := rally(position, self.style)[0]):
            self.reasons.append("Rally's blocks go to the units nearest to being destroyed.")
            self.script.add(Order(tuple(units)))

    def _manoeuvre(self, *, fighting: bool) -> None:
        if self.script.open:
            position = self.position.copy()
            search = Search(Appraiser(position, self.style), position, fighting=fighting)
            search.improve()
            before = len(self.script.actions)
            self.script.carry_out(search.best.tasks)
            if len(self.script.actions) > before:
                self.reasons.append(reasons.for_turn(search, "Use the orders" if fighting else "Move again"))

    def _advance(self) -> None:
        """Momentum, judged with the bonus combat that it brings and the attacks still to come."""
        position = self.position
        if not self.script.open or position.turn.momentum is None or not (advances := attacks.advances(position)):
            return
        unit, vacated, first = position.turn.momentum
        others = [standing_task(position, p) for p in position.turn.ordered if p != unit and position.at[p] != OFF]
        bonus = position.profile(unit).bonus_combat
        again = first and (bonus == "always" or (bonus == "with-leader" and position.leader_of(unit) is not None))
        appraiser = Appraiser(position.copy(), self.style)

        def value(advance: Advance | None) -> float:
            task = Task(unit, position.at[unit])
            if advance:
                to = vacated if advance.extra is None else advance.extra
                task = Task(unit, to, again, dice=position.card.bonus_combat_dice)
            return appraiser.appraise([task, *others])

        if advance := max([None, *advances], key=value):
            self.reasons.append(f"{position.describe(unit)} do better to advance than to hold.")
            self.script.add(advance)


def _played(position: Position, card: str, style: Style) -> tuple[Position, float]:
    """A copy in which the card has just been played, and the worth of any blocks that it restores."""
    trial, side, healing = position.copy(), position.turn.side, 0.0
    deck.lay_down(trial, side, card)
    prepare(trial, card)
    if trial.card.rolls:
        trial.turn.faces = AVERAGE_ROLL[: trial.turn.limit]
    if trial.card.rally_to:
        units, healing = rally(trial, style)
        trial.turn.ordered, trial.turn.ordering = tuple(dict.fromkeys(units)), False
    return trial, healing


def _place(position: Position, question: Placing, style: Style) -> Plan:
    """Units first, so that leaders can choose among them."""
    piece = min(question.waiting(position), key=lambda piece: position.pieces[piece].is_leader)
    stations = Stations(table := SandTable(position, style))

    def value(place: Place) -> float:
        table.position.put(piece, place.at)
        return stations.value(piece)

    place = max((o for o in question.options(position) if isinstance(o, Place) and o.piece == piece), key=value)
    return Plan([place], f"From {hex_name(place.at)}, {position.pieces[piece].title} can best join the battle.")


def _defend(position: Position, question: Question) -> Action:
    """What the referee would answer under ``auto`` doctrine."""
    if isinstance(question, FallBack):
        paths = [option.path for option in question.options(position) if isinstance(option, Retreat)]
        return Retreat(judgement.best_path(position, question.piece, paths))
    position.doctrines = [{}, {}]
    return question.standing_answer(position) or question.options(position)[0]
