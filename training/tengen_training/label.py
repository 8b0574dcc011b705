"""Lets tengen play itself, and labels the positions with any KataGo network, over GTP."""

import argparse
import shlex

import numpy as np

from . import shards
from .katago_gtp import KataGo


def selfplay_command(player: str) -> list[str]:
    """Of the flags for GTP, self-play has only these two."""
    tengen, *words = shlex.split(player)
    parser = argparse.ArgumentParser()
    parser.add_argument("--playouts")
    parser.add_argument("--weights")
    flags = vars(parser.parse_known_args(words)[0])
    return [tengen, "selfplay", *(f"--{name}={value}" for name, value in flags.items() if value)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--katago", required=True, help="the command that starts KataGo's GTP mode")
    parser.add_argument("--player", help="the tengen binary, with any --playouts and --weights [tengen]")
    shards.add_arguments(parser)
    args = parser.parse_args()

    teacher = KataGo(args.katago)

    def label(games: bytes, rng: np.random.Generator) -> shards.Floats:
        teacher.ask("clear_cache")  # a cached answer would make this shard depend on the last
        return np.stack([row for game in games.decode().splitlines() for row in teacher.label(game, rng)])

    shards.make(
        args, "selfplay" if args.player else "katago", selfplay_command(args.player or "tengen"), label
    )
    teacher.close()


if __name__ == "__main__":
    main()
