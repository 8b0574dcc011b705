"""Measures a network on fixed positions, against the answers of a much stronger one, the judge."""

import argparse
import itertools
from pathlib import Path

import numpy as np
import torch

from . import shards
from .katago_gtp import KataGo
from .model import BLOCKED_PLANES
from .targets import split

GAMES = Path(__file__).parent.parent / "yardstick.games"
Figures = dict[str, dict[str, float]]


def games_by_size() -> dict[int, bytes]:
    groups = itertools.groupby(
        GAMES.read_bytes().splitlines(keepends=True), lambda line: int(line.split()[0])
    )
    return {size: b"".join(lines) for size, lines in groups}


def judge(command: str, judged: Path) -> None:
    """Has KataGo label every position, and saves the labels."""
    katago, rng, games = KataGo(command), np.random.default_rng(1), GAMES.read_text().splitlines()
    rows = []
    for number, game in enumerate(games, 1):
        rows += katago.label(game, rng)
        print(f"judged {number} of {len(games)} games", end="\r", flush=True)
    katago.close()
    shards.write_whole(judged, np.concatenate(rows).astype("<f4").tobytes())


def read(judged: Path) -> dict[int, torch.Tensor]:
    widths = {size: shards.label_width(size) for size in games_by_size()}
    lengths = [games.count(b"?") * widths[size] for size, games in games_by_size().items()]
    if not judged.is_file() or judged.stat().st_size != 4 * sum(lengths):
        raise SystemExit(
            f"{judged} is not a judgement of {GAMES.name}: make one with the yardstick's --judge"
        )
    parts = torch.split(torch.from_numpy(np.fromfile(judged, "<f4")), lengths)
    return {size: part.view(-1, width) for (size, width), part in zip(widths.items(), parts, strict=True)}


def measure(tengen: str, weights: Path | None, judgement: dict[int, torch.Tensor]) -> Figures:
    figures, by_size = {}, games_by_size()
    for size in judgement:
        games = by_size[size]
        flags = [f"--weights={weights}"] * bool(weights)
        logits, win, lead, _ = split(
            torch.tensor(shards.export(tengen, games, "evaluations", *flags).view("<f4"))
        )
        planes = torch.tensor(shards.export(tengen, games, "group-planes")).view(len(win), size * size, -1)
        logits[:, :-1].masked_fill_(planes[..., BLOCKED_PLANES].amax(2) > 0, -1e4)
        policy, true_win, true_lead, _ = split(judgement[size])
        policy = policy * (logits > -1e4)
        measured = {
            "top_move": (logits.argmax(1) == policy.argmax(1)).float().mean(),
            "policy_kl": (torch.xlogy(policy, policy) - policy * logits.log_softmax(1)).sum(1).mean(),
            "win_rms": (win - true_win).square().mean().sqrt(),
            "lead_error": (lead - true_lead).abs().mean(),
        }
        figures[str(size)] = {name: round(float(value), 3) for name, value in measured.items()}
    return figures


def describe(figures: Figures) -> str:
    line = "{0}x{0}: top move {top_move:.1%}, KL {policy_kl:.3f}, "
    line += "win rate off by {win_rms:.3f}, lead by {lead_error:.2f}"
    return "\n".join(line.format(size, **of_size) for size, of_size in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tengen", required=True, help="the tengen binary")
    parser.add_argument("--weights", type=Path, help="to measure, in place of the built-in ones")
    parser.add_argument("--judged", type=Path, required=True, help="the file that holds the judge's values")
    parser.add_argument("--judge", help="the command that starts KataGo's GTP mode, to make that file")
    args = parser.parse_args()

    if args.judge and not args.judged.exists():
        judge(args.judge, args.judged)
    print(describe(measure(args.tengen, args.weights, read(args.judged))))


if __name__ == "__main__":
    main()
