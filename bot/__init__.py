"""The referee, its store, and its two faces: Discord and the command line."""
