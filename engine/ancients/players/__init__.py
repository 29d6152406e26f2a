"""The card game's computer players.

``player`` takes a seat's decisions, and a ``style`` is all that tells one level from another. For each
card, ``choices`` lists what each piece could do and ``search`` combines them into a turn. ``appraisal``
says what a turn is worth, in banners: its attacks (``sandtable``, ``exchanges``), the enemy's ``reply``,
and the ground that it leaves the army on (``stations``, ``objectives``). ``script`` then writes the turn
as legal actions, and ``reasons`` explains it.
"""
