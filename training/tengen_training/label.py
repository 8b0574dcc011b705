"""Labels varied positions with KataGo.

The games sample each move from KataGo's policy, so every evaluation is also a label. With --player,
tengen chooses the moves until the board settles, so that the data covers the positions that it
really reaches.
"""

import argparse
import time

import numpy as np

from . import shards
from .shards import Floats
from .teacher import Engine, Label, Teacher

KOMI_LIMIT = 30.0


class LabelledGame:
    """One game on the teacher's board, written down as it goes."""

    def __init__(self, teacher: Teacher, player: Engine | None, size: int, rng: np.random.Generator) -> None:
        self.teacher, self.player, self.size, self.rng = teacher, player, size, rng
        self.words = [str(size)]
        self.rows: list[Floats] = []
        self.mover = "B"
        self.komi = 0.0
        self.tell(f"boardsize {size}")
        self.tell("clear_board")

    def tell(self, command: str) -> None:
        for engine in filter(None, (self.teacher, self.player)):
            engine.ask(command)

    def set_komi(self, komi: float) -> None:
        self.komi = float(np.clip(round(2 * komi) / 2, -KOMI_LIMIT, KOMI_LIMIT))
        self.tell(f"komi {self.komi}")
        self.words.append(f"komi={self.komi}")

    def play(self, color: str, vertex: str) -> None:
        self.tell(f"play {color} {vertex}")
        self.words.append(f"{color}={vertex}")
        self.mover = "W" if color == "B" else "B"

    def label(self) -> Label:
        label = self.teacher.evaluate(self.size, self.mover, int(self.rng.integers(8)))
        self.words.append(f"{self.mover}?")
        self.rows.append(label.row())
        return label


def open_game(game: LabelledGame) -> None:
    """Sets the komi and places a handicap or a few random stones, none of them on the edge."""
    rng, size = game.rng, game.size
    game.set_komi(7.5 if rng.random() < 0.55 else rng.normal(5, 8))
    inner = [r * size + c for r in range(1, size - 1) for c in range(1, size - 1)]
    points = [shards.vertex(int(index), size) for index in rng.permutation(inner)]
    if rng.random() < 0.07:
        for point in points[: rng.integers(2, 2 + size // 2)]:
            game.play("B", point)
    else:
        for point in points[: rng.choice([0, 1, 2, 2, 3, 4])]:
            game.play(game.mover, point)


def play_out(game: LabelledGame) -> None:
    rng, area = game.rng, game.size**2
    temperature = rng.uniform(0.6, 1.25)
    noise = rng.choice([0.0, 0.01, 0.03, 0.08])
    to_the_end = rng.random() < 0.3
    evened = rng.random() < 0.75
    passes = one_sided = 0
    while passes < 2 and len(game.rows) < 2 * area and (to_the_end or one_sided < 5):
        label = game.label()
        decided = abs(label.win - 0.5) > 0.46
        one_sided = one_sided + 1 if decided else 0
        if decided and evened and rng.random() < 0.5:
            black_lead = label.lead if game.mover == "B" else -label.lead
            game.set_komi(game.komi + black_lead + rng.normal(0, 1.5))
        is_noise = rng.random() < noise
        if is_noise:
            weights = (label.policy.astype(np.float64) + 1e-6) ** 0.2 * label.legal
        else:
            weights = label.policy.astype(np.float64) ** (1 / temperature)
        move = shards.vertex(int(rng.choice(area + 1, p=weights / weights.sum())), game.size)
        # Near the end tengen checks its moves against a judgement, which costs many labels' time.
        is_open = np.mean(np.abs(label.ownership) < 0.6) > 0.28
        if game.player and is_open and not is_noise:
            move = game.player.ask(f"reg_genmove {game.mover}").strip()
        game.play(game.mover, move)
        passes = passes + 1 if move == "pass" else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--katago", required=True, help="the command that starts KataGo's GTP mode")
    parser.add_argument("--player", help="the command that starts tengen, with one thread and --playouts")
    shards.add_arguments(parser)
    args = parser.parse_args()

    teacher, player = Teacher(args.katago), Engine(args.player) if args.player else None
    for path, rng in shards.missing(args, "selfplay" if player else "katago"):
        teacher.ask("clear_cache")  # a cached answer would make this shard depend on the last
        started = time.monotonic()
        games: list[str] = []
        rows: list[Floats] = []
        while len(rows) < args.positions:
            game = LabelledGame(teacher, player, args.size, rng)
            open_game(game)
            play_out(game)
            games.append(" ".join(game.words))
            rows += game.rows
        shards.write(path, games, np.stack(rows), started)


if __name__ == "__main__":
    main()
