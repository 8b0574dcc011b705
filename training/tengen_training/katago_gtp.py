"""Gets labels from KataGo itself over GTP. This is slow, but works with any of its networks."""

import numpy as np

from .gtp import Engine
from .shards import Floats


class KataGo(Engine):
    def label(self, game: str, rng: np.random.Generator) -> list[Floats]:
        """Labels each marked position in one line of a shard, each through a random symmetry."""
        lines, *words = game.split()
        size, rows = int(lines), []
        self.new_game(size)
        for word in words:
            name, _, value = word.partition("=")
            if word.endswith("?"):
                rows.append(self.evaluate(size, word[0], int(rng.integers(8))))
            elif name in ("B", "W"):
                self.ask(f"play {name} {value}")
            elif name in ("komi", "undo"):
                self.ask(f"{name} {value}")
        return rows

    def evaluate(self, size: int, mover: str, symmetry: int) -> Floats:
        """`mover` must be the opponent of whoever moved last, because `kata-raw-nn` takes no colour."""
        words = self.ask(f"kata-raw-nn {symmetry}").split()

        def field(name: str, count: int = 1) -> Floats:
            start = words.index(name) + 1
            return np.nan_to_num(np.array(words[start : start + count], dtype=np.float32))

        side = 1 if mover == "W" else -1
        return np.concatenate(
            [
                field("policy", size * size),
                field("policyPass"),
                field("whiteWin" if mover == "W" else "whiteLoss"),
                side * field("whiteLead"),
                side * field("whiteOwnership", size * size),
            ]
        )
