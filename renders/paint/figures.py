"""The figure on each kind of counter."""

from renders.paint.palette import Livery
from renders.paint.pen import Pen


def draw(pen: Pen, figure: str, livery: Livery) -> None:
    helmet(pen.at(-26j, 0.8), livery)


def helmet(pen: Pen, livery: Livery) -> None:
    pen.shape("-14,18 ~-20,-14 2,-14 ~16,-14 17,6 8,0 4,4 14,10 16,24 0,14", livery.figure)
