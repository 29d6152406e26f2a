"""The written-orders rule set: an adaptation of the miniatures game Ancient Warfare to hexes.

Rule numbers such as W-16 are those of ``docs/warfare.md``. A game is a public ``position`` on a fixed
``field``, and a secret ``sheet`` of orders for each side. These modules answer questions and change nothing:

- ``command`` and ``purse``: which orders a unit may be given, and what they cost its general;
- ``paces``, ``paths`` and ``movement``: allowances, reachable hexes and planned routes;
- ``combat`` and ``shooting``: dice, chances and their reasons;
- ``victory``: who holds each Head, and the score.

``sequence`` resolves a turn, and tells of it in ``events``.
"""
