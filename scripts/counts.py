"""Compares tengen's count with KataGo's under each rule set, on boards played to the very end.

Half of the games have a handicap, which is sent as plain moves in half of those.
"""

import argparse

from gtp import Engine, black_lead, opponent

RULES = ("chinese", "japanese", "korean", "aga", "new-zealand", "tromp-taylor")


def play_out(player: Engine, number: int) -> list[str]:
    """Returns the commands that set the game up again. It ends with every dead stone captured."""
    size, stones = (7, 9, 9)[number % 3], number % 2 * (2 + number // 4 % 3)
    player.new_game(size)
    commands = [f"boardsize {size}", "clear_board", f"komi {0.5 if stones else 6.5}"]
    if stones:
        vertices = player.ask(f"fixed_handicap {stones}")
        plain = [f"play B {vertex}" for vertex in vertices.split()]
        commands += plain if number % 4 == 1 else [f"set_free_handicap {vertices}"]
    color, passes = "W" if stones else "B", 0
    while passes < 2:
        move = player.ask(f"genmove {color}").lower()
        commands.append(f"play {color} {move}")
        color, passes = opponent(color), passes + 1 if move == "pass" else 0
    # Under territory rules, KataGo counts exactly only after two more rounds of passes.
    return commands + [f"play {color} pass", f"play {opponent(color)} pass"] * 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", help="the command that starts it")
    parser.add_argument("katago", help="the command that starts it")
    parser.add_argument("player", help="an engine that captures all dead stones and never resigns")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()

    tengen, player = Engine(args.tengen), Engine(args.player)
    # Otherwise its territory count is an estimate by the network.
    katago = Engine(f"{args.katago} -override-config preventCleanupPhase=false")
    agreed = dict.fromkeys(RULES, 0)
    for number in range(args.games):
        commands = play_out(player, number)
        for rules in RULES:
            tengen.ask(f"kgs-rules {rules}")
            katago.ask("clear_board")
            katago.ask(f"kata-set-rules {rules}")
            # Otherwise its area count is an estimate by the network.
            katago.ask("kata-set-rule friendlyPassOk false")
            for engine in (tengen, katago):
                for command in commands:
                    engine.ask(command)
            ours, theirs = (black_lead(engine.ask("final_score")) for engine in (tengen, katago))
            agreed[rules] += ours == theirs
            if ours != theirs:
                print(f"{rules}: {ours:+} against {theirs:+} in {tengen.ask('printsgf')}", flush=True)
    print(f"the same score, of {args.games} games: {agreed}")


if __name__ == "__main__":
    main()
