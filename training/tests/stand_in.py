"""Answers as KataGo does, with tengen's rules and made-up evaluations, so that tests need no KataGo."""

import subprocess
import sys

tengen = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(command):
    print(command, file=tengen.stdin, flush=True)
    return " ".join(iter(tengen.stdout.readline, "\n"))[1:].split()


for line in sys.stdin:
    name, *arguments = line.split()
    reply = ""
    if name == "boardsize":
        size, mover = int(arguments[0]), "B"
    if name == "play":
        mover = "W" if arguments[0] == "B" else "B"
    if name == "undo":
        mover = "W" if mover == "B" else "B"
    if name == "kata-raw-nn":
        points = [f"{column}{size - row}" for row in range(size) for column in "ABCDEFGHJ"[:size]]
        legal, white, black = ask(f"all_legal {mover}"), ask("list_stones w"), ask("list_stones b")
        edge = {"A", points[-1][0], "1", str(size)}
        liking = {point: 4 if {point[0], point[1:]} & edge else 1 for point in legal}
        share = 1 / (sum(liking.values()) + 1)
        policy = " ".join(str(share * liking[point]) if point in legal else "NAN" for point in points)
        ownership = " ".join(str(0.9 * ((point in white) - (point in black))) for point in points)
        reply = f"whiteWin 0.6 whiteLoss 0.4 whiteLead 2 policy {policy} policyPass {share}"
        reply += f" whiteOwnership {ownership}"
    else:
        ask(line.strip())
    print(f"= {reply}\n", flush=True)
