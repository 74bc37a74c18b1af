"""Fits the classifier to what main.go prepared. Usage: train.py PREPARED WEIGHTS"""

import json
import random
import struct
import sys
from pathlib import Path

import torch
from corpus import BATCH, Batch, Corpus, by_length
from network import Network
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

EPOCHS = 15
RATE, LINEAR_RATE = 3e-3, 4.0
WARM_UP = 0.04  # of the training
SMOOTHING = 0.05
TAGGING = 0.5  # its weight in the loss
NUDGE = 0.08  # of the length of the encoder's vectors


def nudge(network: Network, b: Batch) -> None:
    """Moves the encoder's vectors a little toward a wrong class, so that near wordings are learned too."""
    inputs = [b.words.requires_grad_(), b.sentence.requires_grad_()]
    loss = cross_entropy(network.recurrent_scores(b, network.in_context(b)), b.targets, reduction="sum")

    def moved(x: Tensor, slope: Tensor) -> Tensor:
        flat = x.detach().flatten(1)
        step: Tensor = NUDGE * flat.norm(dim=1, keepdim=True) * normalize(slope.flatten(1))
        return (flat + step).view_as(x)

    b.words, b.sentence = map(moved, inputs, torch.autograd.grad(loss, inputs))


def fit(network: Network, corpus: Corpus) -> None:
    linear = [p for name, p in network.named_parameters() if name.startswith("linear")]
    recurrent = [p for name, p in network.named_parameters() if not name.startswith("linear")]
    adam = torch.optim.AdamW(recurrent, weight_decay=0.08, betas=(0.9, 0.99), fused=True)
    descent = torch.optim.SGD(linear, weight_decay=1e-5, fused=True)
    has_slots = torch.tensor([name in corpus.slots_of for name in corpus.classes])

    for epoch in range(EPOCHS):
        groups = corpus.epoch()
        for step, group in enumerate(groups):
            progress = (epoch + step / len(groups)) / EPOCHS
            pace = min(progress / WARM_UP, 1 - progress)
            adam.param_groups[0]["lr"], descent.param_groups[0]["lr"] = RATE * pace, LINEAR_RATE * pace

            b = corpus.batch(group, training=True)
            nudge(network, b)
            context = network.in_context(b)
            scores = network.recurrent_scores(b, context)
            loss = cross_entropy(scores, b.targets, reduction="sum", label_smoothing=SMOOTHING)
            loss += cross_entropy(network.linear_scores(b), b.targets, reduction="sum")
            tagged = has_slots[b.labels]
            if tagged.any():
                loss += TAGGING * network.tagging_loss(context[tagged], b.labels[tagged], b.tags[tagged])

            network.zero_grad()
            torch.autograd.backward(loss / BATCH)
            torch.nn.utils.clip_grad_norm_(recurrent, 2.0)
            adam.step()
            descent.step()


@torch.no_grad()
def calibrate(network: Network, corpus: Corpus) -> tuple[float, float]:
    """Finds the shares of the two opinions under which the held-out classes are likeliest."""
    network.eval()
    batches = [corpus.batch(group, training=False) for group in by_length(corpus.held_out)]
    recurrent = torch.cat([network.recurrent_scores(b, network.in_context(b)) for b in batches])
    linear = torch.cat([network.linear_scores(b) for b in batches])
    labels = torch.cat([b.labels for b in batches])

    def blend(shares: tuple[float, float]) -> Tensor:
        return shares[0] * recurrent + shares[1] * linear

    steps = [i / 20 for i in range(4, 25)]
    best = min(((r, s) for r in steps for s in steps), key=lambda shares: float(cross_entropy(blend(shares), labels)))
    for name, scores in ("recurrent", recurrent), ("linear", linear), (f"blended {best}", blend(best)):
        print(f"{name}: {(scores.argmax(dim=1) == labels).float().mean():.1%} of {len(labels)} held-out classes")
    return best


def export(network: Network, corpus: Corpus) -> bytes:
    """Gives the file that ../weights.go reads."""
    matrices = {name: torch.atleast_2d(tensor) for name, tensor in network.state_dict().items()}
    header = {
        "Digest": corpus.digest,
        "Classes": corpus.classes,
        "Slots": corpus.slots,
        "SlotsOf": corpus.slots_of,
        "Keys": corpus.keys,
        "Terms": corpus.terms,
        "States": corpus.states,
        "Matrices": [{"Name": name, "Rows": len(m), "Columns": m.shape[1]} for name, m in matrices.items()],
    }
    parts = [json.dumps(header, separators=(",", ":")).encode(), b"\n"]
    for matrix in matrices.values():
        scales = matrix.abs().amax(dim=1).clamp(min=1e-9) / 127
        rounded = (matrix / scales[:, None]).round().int().flatten().tolist()
        parts.append(struct.pack(f"<{len(scales)}f{len(rounded)}b", *scales.tolist(), *rounded))
    return b"".join(parts)


def main(prepared: Path, weights: Path) -> None:
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    corpus = Corpus(prepared)
    network = Network(corpus)
    fit(network, corpus)
    network.fold(*calibrate(network, corpus))
    weights.write_bytes(export(network, corpus))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
