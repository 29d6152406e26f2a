"""The card game's computer players.

``player`` takes a seat's decisions, in the ``style`` of its level. For each card a ``menu``
lists the pieces' ``tasks``, from which ``drafts`` makes first turns and ``search`` better ones. ``script`` then writes
the best as legal actions, and ``reasons`` explains it.

``appraisal`` says what turns are worth, in banners, and hundreds at once. It lays them out as ``trials`` on a
``sandtable``, works out their ``assault``, its ``breakthroughs`` and the ``threats`` that they leave, and shows those
``features`` to a learnt ``instinct``. ``chances`` turns banners into the chance of winning.
"""
