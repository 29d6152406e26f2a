"""One combat, from its declaration to its battle back (CC-2, FIRE-5, BB, FLAG, RAMP, CARD-X5)."""

from dataclasses import dataclass

from engine.ancients import doctrine, judgement
from engine.ancients.actions import BATTLE_BACK, EVADE, FIRST_STRIKE, HOLD, STAND, Action, Evade, Ignore, Play
from engine.ancients.board import GRID, OFF, RING, hex_name
from engine.ancients.deck import discard
from engine.ancients.events import Answered, Declared, FlagsIgnored, Rampaged, Rolled, RollKind
from engine.ancients.falling_back import FallBack, hurt, own_side_first
from engine.ancients.losses import risk
from engine.ancients.ordering import card_changes
from engine.ancients.paths import EVADE_HEXES, hexes_per_flag, may_evade, ways_back, why_no_evade
from engine.ancients.pieces import PieceId
from engine.ancients.position import Position
from engine.ancients.rolls import flag_allowance, has_dice, plan_roll
from engine.ancients.steps import Question, Step
from engine.ancients.triggers import cue
from engine.ancients.victory import judge
from engine.game import Refusal, Side
from engine.hexes import Hex
from engine.spelling import counted, listed

RAMPAGE_DICE = 2

_ALSO_TYPED: dict[Action, Action] = {HOLD: STAND, Play("first-strike"): FIRST_STRIKE}
"""Other ways in which a defender says the same thing."""


def declare(position: Position, unit: PieceId, target: PieceId) -> None:
    origin, at = position.at[unit], position.at[target]
    fire, bonus = not RING[origin] >> at & 1, unit == position.turn.again
    position.whole = tuple(filter(position.is_whole, (unit, target)))
    position.events.append(Declared(unit, origin, target, at, fire, bonus))
    position.push(CombatOver(unit, fire and not bonus and position.card.shots > 1))
    if fire or position.pieces[target].is_leader:
        position.push(Strike("fire" if fire else "attack", unit, target))
    else:
        position.push(Defend(unit, target))
    if cue(position, "attacked", piece=target):
        judge(position)


@dataclass(frozen=True)
class CombatOver(Step):
    unit: PieceId
    second_shot: bool

    def run(self, position: Position) -> None:
        position.whole = position.checked = ()
        position.turn.again = self.unit if self.second_shot else None


@dataclass(frozen=True)
class Defend(Question):
    """To stand, to evade, or to play First Strike."""

    attacker: PieceId
    unit: PieceId

    def side(self, position: Position) -> Side:
        return position.pieces[self.unit].side

    def _from_the_wall(self, position: Position) -> bool:
        """TER-14."""
        walls = position.ground.walls
        return bool(walls & position.hex_bit(self.unit) and not walls & position.hex_bit(self.attacker))

    def _could_strike_first(self, position: Position) -> bool:
        """Whether it could, for all that the attacker knows. A pause must never depend on the hand."""
        side = self.side(position)
        return (
            "first-strike" not in position.discards
            and position.battle.card("first-strike", card_changes(position, side, "first-strike")).id == "first-strike"
            and not self._from_the_wall(position)
            and _can_answer(position, self.unit, self.attacker)
        )

    def _holds_first_strike(self, position: Position) -> bool:
        return "first-strike" in position.hands[self.side(position)] and self._could_strike_first(position)

    def options(self, position: Position) -> list[Action]:
        options: list[Action] = [STAND]
        if may_evade(position, self.unit, self.attacker):
            options.append(EVADE)
        return [*options, FIRST_STRIKE] if self._holds_first_strike(position) else options

    def evade_ends(self, position: Position) -> list[Hex]:
        return sorted({path[-1] for path in ways_back(position, self.unit, EVADE_HEXES, evading=True).paths})

    def standing_answer(self, position: Position) -> Action | None:
        can_evade, can_strike = may_evade(position, self.unit, self.attacker), self._holds_first_strike(position)
        strike = doctrine.choice(position, "first-strike", self.unit)
        evade = doctrine.choice(position, "evade", self.unit) if can_evade else "never"
        if strike == "next" and can_strike:
            return FIRST_STRIKE
        if evade == "ask" or (strike == "ask" and self._could_strike_first(position)):
            return None
        if evade == "always":
            return EVADE
        options: list[Action] = [STAND]
        if evade != "never":
            options.append(EVADE)
        if can_strike and strike != "never":
            options.append(FIRST_STRIKE)
        return judgement.best_defence(position, self.attacker, self.unit, options) if options[1:] else STAND

    def wanted(self, position: Position) -> str:
        options = self.options(position)
        answers = ["stand"] + ["evade"] * (EVADE in options) + ["first-strike"] * (FIRST_STRIKE in options)
        attack = f"{position.describe(self.attacker)} attacks {position.describe(self.unit)}"
        return f"{attack}. You can answer: {listed(answers, 'or')}."

    def checked(self, position: Position, action: Action) -> Action:
        action = _ALSO_TYPED.get(action, action)
        if isinstance(action, Evade) and not may_evade(position, self.unit, self.attacker):
            fault = why_no_evade(position, self.unit, self.attacker)
            raise Refusal(f"{position.describe(self.unit)} {fault}. {self.wanted(position)}")
        if action == FIRST_STRIKE and "first-strike" not in position.hands[self.side(position)]:
            raise Refusal(f"You do not hold First Strike. {self.wanted(position)}")
        if isinstance(action, Evade) and action.to is not None:
            ends = self.evade_ends(position)
            if action.to not in ends:
                legal = listed(map(hex_name, ends), "or")
                raise Refusal(f"{position.describe(self.unit)} cannot evade to {hex_name(action.to)}, only to {legal}.")
            return action
        return super().checked(position, action)

    def answer(self, position: Position, action: Action) -> None:
        attacker, unit = self.attacker, self.unit
        if isinstance(action, Evade):
            position.events.append(Answered(unit, "evade"))
            position.push(Strike("attack", attacker, unit, True), FallBack(unit, "evade", EVADE_HEXES, action.to))
            return
        if action == FIRST_STRIKE:
            discard(position, self.side(position), "first-strike")
            doctrine.lapse(position, unit)
            position.events.append(Answered(unit, "first-strike"))
        elif self._from_the_wall(position) and _can_answer(position, unit, attacker):
            position.events.append(Answered(unit, "wall"))
        else:
            if may_evade(position, unit, attacker):
                position.events.append(Answered(unit, "stand"))
            position.push(Strike("attack", attacker, unit), Aftermath(attacker, unit, position.at[unit], True))
            return
        position.push(Strike("first-strike", unit, attacker), PressOn(attacker, position.at[attacker], unit))


def _can_answer(position: Position, unit: PieceId, attacker: PieceId) -> bool:
    if position.ban(unit, "battle-back", enemy=attacker):
        return False
    return has_dice(position, "battle-back", unit, attacker)


@dataclass(frozen=True)
class PressOn(Step):
    """The attack that follows a First Strike, if both are still there."""

    attacker: PieceId
    origin: Hex
    unit: PieceId

    def run(self, position: Position) -> None:
        if position.at[self.attacker] == self.origin and (at := position.at[self.unit]) != OFF:
            position.push(Strike("attack", self.attacker, self.unit), Aftermath(self.attacker, self.unit, at, False))


@dataclass(frozen=True)
class Strike(Step):
    """One roll: its dice, re-rolls and saves, then its hits."""

    kind: RollKind
    roller: PieceId
    target: PieceId
    evading: bool = False

    def run(self, position: Position) -> None:
        roller, target = self.roller, self.target
        roll = plan_roll(position, self.kind, roller, target, evading=self.evading)
        scoring, faces = roll.scoring, position.roll(roll.scoring.dice)
        while more := scoring.dice_due(faces.count("swords")) - len(faces):
            faces += position.roll(more)
        symbols, swords = faces.count(position.pieces[target].profile.symbol), faces.count("swords")
        hits = scoring.symbol_hits(symbols) + scoring.sword_hits(swords)
        ignored = symbols + swords * scoring.swords - hits
        saves: tuple[int, ...] = ()
        saved = 0
        if scoring.save:
            saves = tuple(position.dice.roll() for _ in range(scoring.symbol_hits(symbols)))
            saved = sum(save >= scoring.save for save in saves)
        hits += scoring.helmet_hits(faces.count("helmet")) - saved
        flags = faces.count("flag") * scoring.flags
        position.events.append(
            Rolled(
                self.kind, roller, position.at[roller], target, position.at[target], scoring, roll.reasons,
                faces, saves, ignored, saved, hits, flags,
            )
        )  # fmt: skip
        if position.pieces[target].is_leader:
            position.push(FallBack(target, "flight"))
        elif flags and hits < position.blocks[target]:
            position.push(Flags(self.kind, roller, target, flags))
        hurt(position, [target], hits, "hits")


@dataclass(frozen=True)
class Flags(Question):
    """How many flags to ignore. The allowance is worked out after the leader's check (LDR-6)."""

    kind: RollKind
    roller: PieceId
    unit: PieceId
    flags: int

    def side(self, position: Position) -> Side:
        return position.pieces[self.unit].side

    def allowance(self, position: Position) -> tuple[str, ...]:
        return flag_allowance(position, self.kind, self.roller, self.unit)[: self.flags]

    def options(self, position: Position) -> list[Action]:
        return [Ignore(count) for count in range(len(self.allowance(position)), -1, -1)]

    def standing_answer(self, position: Position) -> Action | None:
        most, choice = len(self.allowance(position)), doctrine.choice(position, "flags", self.unit)
        if not most or choice == "yield":
            return Ignore(0)
        if choice == "auto":
            return Ignore(judgement.flags_to_ignore(position, self.kind, self.roller, self.unit, self.flags, most))
        return Ignore(most) if choice == "hold" else None

    def wanted(self, position: Position) -> str:
        most = len(self.allowance(position))
        flags = counted(self.flags, "flag")
        return f"{position.describe(self.unit)} took {flags} and may ignore {most}. Answer with ignore 0 to {most}."

    def answer(self, position: Position, action: Action) -> None:
        assert isinstance(action, Ignore)
        unit = self.unit
        if reasons := self.allowance(position):
            position.events.append(FlagsIgnored(unit, action.flags, self.flags, reasons[: action.flags]))
        if not (accepted := self.flags - action.flags):
            return
        position.push(FallBack(unit, "retreat", accepted * hexes_per_flag(position, self.roller, unit)))
        if position.pieces[unit].type == "elephant":
            position.events.append(Rampaged(unit, position.at[unit]))
            around = (position.piece_at(hex_) for hex_ in GRID.neighbours[position.at[unit]])
            victims = own_side_first(position, unit, [piece for piece in around if piece is not None])
            position.push(*map(Trample, victims))


@dataclass(frozen=True)
class Trample(Step):
    """A rampage's roll against one neighbour (RAMP-2, RAMP-3)."""

    piece: PieceId

    def run(self, position: Position) -> None:
        hits = risk(position, self.piece, position.at[self.piece], RAMPAGE_DICE, "rampage")
        if position.pieces[self.piece].is_leader:
            position.push(FallBack(self.piece, "flight"))
        hurt(position, [self.piece], hits, "rampage")


@dataclass(frozen=True)
class Aftermath(Step):
    """Momentum if the defender has left its hex, or else its battle back (MOM-1, BB-1)."""

    attacker: PieceId
    unit: PieceId
    at: Hex
    may_battle_back: bool

    def run(self, position: Position) -> None:
        if position.at[self.attacker] == OFF:
            return
        if position.at[self.unit] != self.at:
            position.turn.momentum = (self.attacker, self.at, self.attacker != position.turn.again)
        elif self.may_battle_back and _can_answer(position, self.unit, self.attacker):
            position.push(BattleBack(self.attacker, self.unit))


@dataclass(frozen=True)
class BattleBack(Question):
    """BB-6."""

    attacker: PieceId
    unit: PieceId

    def side(self, position: Position) -> Side:
        return position.pieces[self.unit].side

    def options(self, position: Position) -> list[Action]:
        return [BATTLE_BACK, HOLD]

    def standing_answer(self, position: Position) -> Action | None:
        if (choice := doctrine.choice(position, "battle-back", self.unit)) == "ask":
            return None
        return BATTLE_BACK if choice == "always" or judgement.battles_back(position, self.unit, self.attacker) else HOLD

    def wanted(self, position: Position) -> str:
        return f"{position.describe(self.unit)} may battle back. Answer with battle-back or hold."

    def answer(self, position: Position, action: Action) -> None:
        if action == BATTLE_BACK:
            position.push(Strike("battle-back", self.unit, self.attacker))
        else:
            position.events.append(Answered(self.unit, "no-battle-back"))
