"""Pictures as attachments, each with its alt text."""

from collections.abc import Sequence

from bot.discord.messages import Upload
from renders import pictures
from renders.scene import CardFace, Scene


def map_upload(scene: Scene, *, posted: bool = False) -> Upload:
    alt_text, paint = pictures.alt_text(scene), pictures.posted_png if posted else pictures.map_png
    return Upload("map.png", paint(scene), alt_text)


def hand_upload(cards: Sequence[CardFace], *, framed: bool = False) -> Upload:
    words = " ".join(f"{card.title}: {card.text}" for card in cards)
    return Upload("hand.png", pictures.hand_png(cards), f"Your hand. {words}", framed)
