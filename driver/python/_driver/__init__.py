"""The parts of msc's commands that are easier in Python. Nothing here runs unless a command calls an entry."""
