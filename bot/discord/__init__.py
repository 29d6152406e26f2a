"""The referee's face in Discord: slash commands, private panels, and the courier of the channel's posts."""
