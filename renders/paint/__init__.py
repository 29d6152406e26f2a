"""The painters: they draw scenes and know no rules.

All art is drawn by a :class:`~renders.paint.pen.Pen`, reduced once to a fixed palette and kept. Making a
picture is then only a matter of stamping sprites on a sheet of one byte a pixel, which encodes quickly.
"""
