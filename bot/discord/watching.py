"""What anybody in the channel may ask to see. All of it is made from a spectator's view."""

from dataclasses import replace
from typing import Literal, TypeAlias, cast

from bot.discord import wording
from bot.discord.messages import Key, Message, Upload, lines
from bot.discord.uploads import map_upload
from bot.discord.visit import Visit
from bot.referee.values import Battle, Position, Status
from engine.game import BOTTOM, Refusal, Side
from engine.spelling import counted, listed, quoted
from renders import pictures
from renders.markdown import escape, plain
from renders.presenter import Completion, presenter

Form: TypeAlias = Literal["map", "whole", "text", "legend"]

LOG_PAGE = 3


def sides(visit: Visit) -> list[Completion]:
    return [Completion(each.name, each.name) for each in visit.referee.play.battle(visit.caller).commanders]


def board(visit: Visit, turn: int | None = None, side: str | None = None, form: Form | None = None) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    preferences = visit.referee.people.preferences(visit.caller)
    own = battle.side_of(visit.caller.user_id) if preferences.own_side_up else None
    seat = _side_named(visit, battle, side) if side else own or BOTTOM
    return _board(visit, battle, turn, seat, form or ("text" if preferences.text_board else "map"))


def board_key(visit: Visit, detail: str) -> Message:
    if not detail:
        return board(visit)
    _, turn, seat, form = detail.split(":")
    battle = visit.referee.play.battle(visit.caller)
    return _board(visit, battle, int(turn) if turn else None, int(seat), cast(Form, form))


def _side_named(visit: Visit, battle: Battle, name: str) -> Side:
    if (side := visit.referee.history.scenario(visit.caller).side_named(name)) is not None:
        return side
    raise Refusal(f"{quoted(name)} is not a side. Choose {listed((each.name for each in battle.commanders), 'or')}.")


def _board(visit: Visit, battle: Battle, turn: int | None, seat: Side, form: Form) -> Message:
    position, tell = visit.referee.history.position(visit.caller, turn), presenter(battle.rules)
    scene = replace(tell.scene(position.view, position.events), seat=seat)

    def key(label: str, name: str, turn: int | None = turn, seat: Side = seat, form: Form = form) -> Key:
        # The name keeps two keys that lead to one page from having one id.
        return Key(label, "map", battle.id, f"{name}:{'' if turn is None else turn}:{seat}:{form}")

    later = position.turn + 1 if position.turn + 1 < battle.turn else None
    steps = [
        replace(key("◀ Earlier", "earlier", position.turn - 1), disabled=position.turn == 0),
        replace(key("Later ▶", "later", later), disabled=turn is None),
        replace(key("Turn round", "turn", seat=1 - seat), disabled=form in ("text", "legend")),
    ]
    forms: dict[Form, str] = {"map": "Map", "whole": "Whole table", "text": "As text", "legend": "Legend"}
    others = [
        key(label, "form", form=each)
        for each, label in forms.items()
        if each != form and (each != "whole" or scene.crop)
    ]
    message = Message(_headline(battle, position), rows=[steps, others])
    if form == "text":
        return replace(message, body=escape(tell.board_text(position.view)).split("\n"))
    if form == "legend":
        entries = tell.legend(position.view)
        if not entries:
            return replace(message, body=["No troops are on the table yet."])
        troops = [(c, name) for c, name in entries if not (c.facing or c.column or c.disorder or c.frenzied)]
        words = listed(dict.fromkeys(f"{counter.code} is {name}" for counter, name in troops))
        return replace(message, uploads=[Upload("legend.png", pictures.legend_png(entries), f"The legend: {words}.")])
    return replace(message, uploads=[map_upload(replace(scene, crop=scene.crop and form != "whole"))])


def _headline(battle: Battle, position: Position) -> str:
    if position.turn == 0 and not position.events:
        return f"**{escape(battle.title)}** · the set-up"
    return presenter(battle.rules).headline(position.view, position.events)


def _told(battle: Battle, positions: list[Position]) -> list[str]:
    tell = presenter(battle.rules)
    turns = [[_headline(battle, each), *tell.report(each.view, each.events)] for each in positions if each.events]
    return [paragraph for turn in turns for paragraph in turn] or ["Nothing has happened yet."]


def log(visit: Visit, through: int | None = None) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    positions = visit.referee.history.log(visit.caller, LOG_PAGE, through)
    first, last = positions[0].turn, positions[-1].turn
    keys = [
        Key("◀ Earlier", "log", battle.id, f"earlier:{first - 1}", disabled=first <= 1),
        Key(
            "Later ▶", "log", battle.id, f"later:{last + LOG_PAGE}", disabled=through is None or through >= battle.turn
        ),
        Key("All, as a file", "log-file", battle.id),
    ]
    keys += [Key("Dice record", "record", battle.id)] * (battle.status == Status.OVER)
    return Message(body=_told(battle, positions), rows=[keys])


def log_key(visit: Visit, detail: str) -> Message:
    return log(visit, int(detail.partition(":")[2]) if detail else None)


def log_file(visit: Visit) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    text = plain(lines(*_told(battle, visit.referee.history.replay(visit.caller))))
    return Message(f"The log of **{escape(battle.title)}**.", uploads=[Upload("log.txt", text.encode())])


def record(visit: Visit) -> Message:
    upload = Upload("record.json", visit.referee.history.record(visit.caller))
    return Message("`hexarch verify record.json` checks every roll and every card drawn.", uploads=[upload])


def replay(visit: Visit) -> Message:
    battle = visit.referee.play.battle(visit.caller)
    scenes = [
        presenter(battle.rules).scene(each.view, each.events) for each in visit.referee.history.replay(visit.caller)
    ]
    words = f"{battle.title}, in {counted(len(scenes), 'map')}. /log tells the same story in words."
    upload = Upload("replay.gif", pictures.replay_gif(scenes), words)
    return Message(f"**{escape(battle.title)}** · {wording.score(battle)}", uploads=[upload])
