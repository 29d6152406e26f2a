"""Short battles, uploaded as a server's own would be."""

DUEL = """
format = 1
title = "A Duel"
rules = "ancients"
first = "rome"
banners = 2

[sides.rome]
edge = "bottom"
cards = 4
hand = ["order-three-center", "order-two-center", "order-two-left", "line-command"]
leaders = { Scipio = "D6" }
units = { heavy-infantry = ["D6", "D7"], light-infantry = "C7" }

[sides.gaul]
edge = "top"
cards = 3
hand = ["order-four-center", "darken-the-sky", "%s"]
units = { warriors = "E7", medium-infantry = "F6", light-cavalry = "E8" }
"""
PLAIN_DUEL = DUEL % "mounted-charge"

RIDGE = """
format = 1
extends = "kynoskephalai-8x5"
title = "Three Turns on the Ridge"
turns = 3
"""
