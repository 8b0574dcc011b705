"""KataGo as the judge of positions, for the measuring scripts."""

import re
from pathlib import Path

from gtp import Engine

Move = tuple[str, str]
COLUMNS = "ABCDEFGHJ"


def read_moves(record: Path) -> list[Move]:
    """The moves of a 9x9 record that tengen wrote."""
    nodes = re.findall(r";([BW])\[(\w*)\]", record.read_text())
    return [(color, f"{COLUMNS[ord(at[0]) - 97]}{106 - ord(at[1])}" if at else "pass") for color, at in nodes]


def black_lead(katago: Engine) -> float:
    """By one evaluation of the network."""
    return -float(re.findall(r"whiteLead (\S+)", katago.ask("kata-raw-nn 0"))[0])


def losses(katago: Engine, moves: list[Move]) -> list[float]:
    """The points that each move loses."""
    katago.new_game()
    leads = [black_lead(katago)]
    for color, vertex in moves:
        katago.ask(f"play {color} {vertex}")
        leads.append(black_lead(katago))
    return [(leads[n] - leads[n + 1]) * (1 if color == "B" else -1) for n, (color, _) in enumerate(moves)]
