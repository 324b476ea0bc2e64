"""Interfaces that MindSpore marks as experimental."""
