"""Network files in KataGo's format that give the mover its own stones, and nothing else."""

import gzip

import numpy as np

WIDTH = 8


def layer(head, *arrays):
    return f"name {head}\n".encode() + b"".join(
        b"@BIN@" + np.float32(each).tobytes() + b"\n" for each in arrays
    )


def matrix(inputs, outputs):
    return layer(f"{inputs} {outputs}", np.zeros((inputs, outputs)))


def dense(inputs, outputs):
    return matrix(inputs, outputs) + layer(outputs, np.zeros(outputs))


def head(outputs, first_channel=0):
    return layer(f"1 1 {WIDTH} {outputs} 1 1", np.eye(WIDTH, outputs, -first_channel))


def transformer():
    zeros, ones = np.zeros(WIDTH), np.ones(WIDTH)
    norm, square, silu = layer(f"{WIDTH} 1e-06", ones), matrix(WIDTH, WIDTH), layer("ACTIVATION_SILU")
    biased = layer(f"{WIDTH} 1e-20 0 1", zeros, ones, zeros) + silu
    stem = np.zeros((3, 3, 22, WIDTH))
    stem[1, 1, 1, 0] = 1
    parts = [
        layer("17 22 19" + " 0" * 15) + layer("2 8 8 8 8 8 1 0 0 0 0 0"),
        layer(f"3 3 22 {WIDTH} 1 1", stem) + matrix(19, WIDTH),
        b"transformer_attention_block " + layer("2 2 4 4 1 0") + norm + 4 * square + layer(100.0),
        b"transformer_ffn_block " + layer(f"{WIDTH} {WIDTH} 1") + norm + 3 * square,
        layer(f"{WIDTH} 1e-06 0 0", ones, zeros) + silu,
        layer("2 0 0 0") + 2 * head(WIDTH) + biased + matrix(3 * WIDTH, WIDTH) + biased + head(2),
        dense(3 * WIDTH, WIDTH) + silu + matrix(WIDTH, 2),
        layer("0 0 0") + head(WIDTH) + biased + dense(3 * WIDTH, WIDTH) + silu,
        dense(WIDTH, 3) + dense(WIDTH, 6) + head(1),
    ]
    return gzip.compress(b"".join(parts))


def convolutional(liking=0):
    """`liking` is added to the policy's logit on the right of each of the mover's stones."""
    zeros, ones = np.zeros(WIDTH), np.ones(WIDTH)
    normed = layer(f"{WIDTH} 1e-20 1 1", zeros, ones, ones, zeros) + layer("")
    stem = np.zeros((5, 5, 22, WIDTH))
    stem[2, 2, 1, 0], stem[2, 1, 1, 1] = 1, liking
    nothing = layer(f"3 3 {WIDTH} {WIDTH} 1 1", np.zeros((3, 3, WIDTH, WIDTH)))
    pooled = normed + matrix(3 * WIDTH, WIDTH)
    parts = [
        layer("8 22 19") + layer("2 8 8 8 8 8"),
        layer(f"5 5 22 {WIDTH} 1 1", stem) + matrix(19, WIDTH),
        b"ordinary_block " + layer("") + 2 * (normed + nothing),
        b"gpool_block " + layer("") + normed + 2 * nothing + pooled + normed + nothing,
        normed,
        layer("") + 2 * head(WIDTH) + pooled + normed + head(1, first_channel=1) + matrix(3 * WIDTH, 1),
        layer("") + head(WIDTH) + normed + dense(3 * WIDTH, WIDTH) + layer(""),
        dense(WIDTH, 3) + dense(WIDTH, 4) + head(1),
    ]
    return gzip.compress(b"".join(parts))
