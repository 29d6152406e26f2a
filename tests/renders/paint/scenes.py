"""Hand-made scenes, and ways to look at their pictures."""

from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from engine.hexes import Grid
from renders.paint.layout import view_of
from renders.pictures import map_png
from renders.scene import Board, Counter, Ground, Scene, Tally

GRID = Grid(9, 13)
LARGE = Grid(26, 40)


def at(names, grid=GRID):
    return tuple(grid.find(name) for name in names.split())


def board(*special, grid=GRID, **fields):
    ground = {hex_: Ground(hex_) for hex_ in grid.names} | {each.at: each for each in special}
    return Board(grid.rows, grid.columns, tuple(ground.values()), **fields)


def unit(name="E7", grid=GRID, **fields):
    return replace(Counter(grid.find(name), 0, "medium-infantry", "MI", "medium", 4, 4), **fields)


def scene(**fields):
    return replace(Scene(board(), "A Skirmish", "Turn 1", (Tally("Rome", 1, 5), Tally("Gaul", 0, 5))), **fields)


def opened(file):
    return Image.open(BytesIO(file))


def picture(shown):
    return opened(map_png(shown)).convert("RGB")


def changed(a, b):
    """The box within which two scenes' pictures differ, if they do."""
    return ImageChops.difference(picture(a), picture(b)).getbbox()


def colour_at(shown, point):
    return picture(shown).getpixel((round(point.real), round(point.imag)))


def centre(shown, name, grid=GRID):
    return view_of([shown]).centre(grid.find(name))


def is_near(colour, other):
    return max(abs(a - b) for a, b in zip(colour, other, strict=True)) < 12
