"""A Discord of our own on 127.0.0.1, the real ``hexarch serve`` connected to it, and players to keep it busy.

It follows Discord's documentation, and has not been compared with Discord itself. It needs Linux.
"""
