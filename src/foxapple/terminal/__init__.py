"""The games in a terminal. The loop is written once; each game has only its drawing code."""

from foxapple.terminal.replay import show_record, turning_lines, verdict_lines

__all__ = ["show_record", "turning_lines", "verdict_lines"]
