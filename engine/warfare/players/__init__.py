"""The computer players. Each is given only its seat's view."""
