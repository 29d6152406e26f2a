"""The card game's computer players.

``player`` takes a seat's decisions, in the ``style`` of its level: its turns through ``planner``, and its answers
through ``defence``. For each card a ``menu`` lists the pieces' ``tasks``, from which ``drafts`` makes first turns and
``search`` better ones. ``script`` then writes the best as legal actions, ``tactics`` offers the attacks and advances,
and ``reasons`` explains it all.

``appraisal`` says what turns are worth, in banners, and hundreds at once. It lays them out as ``trials`` on a
``sandtable``, works out their ``assault``, its ``breakthroughs`` and the ``threats`` that they leave, and shows those
``features`` to a learnt ``instinct``. ``chances`` turns banners into the chance of winning.

``hard`` also puts its choices, or a ``shortlist`` of them, to a ``rehearsal``: many ``throws`` of the rest of the turn,
with their ``luck`` left out.
"""
