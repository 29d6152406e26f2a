"""The card game's private panel: which of its pages a player sees."""

from engine.ancients.acting import Acting
from engine.ancients.arrivals import Placing
from engine.ancients.combat import BattleBack, Defend, Flags
from engine.ancients.falling_back import FallBack
from engine.ancients.game import AncientsGame
from engine.ancients.turns import ChooseCard
from engine.game import Side
from renders.ancients.panel import doctrine, questions, turn
from renders.ancients.panel.focus import Focus
from renders.ancients.wording import side_name
from renders.presenter import Panel


def page_for(view: AncientsGame, side: Side, focus: str) -> Panel:
    position, page = view.position, Focus.read(focus)
    if position.outcome:
        return Panel.after(position.outcome)
    if page.page.startswith("doctrine"):
        return doctrine.doctrine_page(position, side, page)
    match question := view.question if side in view.waiting_for() else None:
        case ChooseCard():
            return turn.card_page(position, page._replace(staying=0))
        case Acting():
            return turn.acting_page(position, page)
        case Defend():
            return questions.defend_page(position, question)
        case Flags():
            return questions.flags_page(position, question, page)
        case FallBack():
            return questions.fall_back_page(position, question, page)
        case BattleBack():
            return questions.battle_back_page(position, question)
        case Placing():
            return questions.placing_page(position, question, page)
    return Panel(f"Waiting for **{side_name(position, 1 - side)}**.", shows_hand=True)
