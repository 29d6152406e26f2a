"""The drawing on each command card."""

from renders.paint.palette import Colour
from renders.paint.pen import Pen
from renders.scene import CardFace


def draw(pen: Pen, card: CardFace, colour: Colour) -> None:
    pen.disc(0, 50, colour)
