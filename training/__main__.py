"""Draw pictures, train both networks on them, and write the reader's model file."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training import networks
from training.examples import STEPS, Window, examples

MODEL = Path(__file__).parent.parent / "src/skycage/pictures/model.npz"
WINDOWS_AT_ONCE, STRIPS_AT_ONCE = 6, 64
LEARNING_RATE = 4e-3

Strips = list[tuple[np.ndarray, str]]


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pictures", type=int, default=7000)
    parser.add_argument("--layout-steps", type=int, default=5500)
    parser.add_argument("--text-steps", type=int, default=12_500)
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    torch.set_num_threads(1)  # more threads would add in another order, and give other weights
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    random = np.random.default_rng(options.seed)

    windows, strips = [], []
    for number in range(options.pictures):
        window, its_strips = examples(f"{options.seed}/{number}")
        windows.append(window)
        strips += its_strips
    report(f"drew {len(windows)} pictures with {len(strips)} strips")

    layout, text = networks.layout_network(), networks.text_network()
    fit(layout, networks.layout_loss, window_batches(windows, random), options.layout_steps)
    fit(text, networks.text_loss, strip_batches(strips, random), options.text_steps)
    np.savez(
        options.output, **networks.exported("layout", layout), **networks.exported("text", text)
    )


def report(progress: str) -> None:
    print(f"{time.process_time():5.0f} s  {progress}", flush=True)


def as_input(images: list[np.ndarray], random: np.random.Generator) -> Tensor:
    """A batch in which each picture has another contrast, and its colours in another order."""
    batch = torch.from_numpy(np.stack(images)).reshape(len(images), *images[0].shape[:2], -1)
    if batch.shape[-1] > 1:
        batch = batch[..., [*random.permutation(3), 3]]
    contrast = torch.exp(0.15 * torch.randn(len(images), 1, 1, 1)) / STEPS
    return (batch * contrast).permute(0, 3, 1, 2)


def window_batches(
    windows: list[Window], random: np.random.Generator
) -> Iterator[tuple[Tensor, Window]]:
    while True:
        for batch in np.array_split(
            random.permutation(len(windows)), len(windows) // WINDOWS_AT_ONCE
        ):
            images, *truth = zip(*(windows[index] for index in batch), strict=True)
            inputs = as_input(images, random)
            yield inputs, Window(inputs, *(torch.from_numpy(np.stack(part)) for part in truth))


def strip_batches(
    strips: Strips, random: np.random.Generator
) -> Iterator[tuple[Tensor, list[str]]]:
    """A batch holds strips of about one width, so that little of it is padding.

    Some narrower strips join each batch. Otherwise batch normalisation would learn, from the
    statistics of a batch, what kind of text it holds.
    """
    while True:
        waiting: dict[int, Strips] = defaultdict(list)
        for index in random.permutation(len(strips)):
            image, text = strips[index]
            width = next(w for w in (48, 64, 96, 208) if w >= image.shape[1])
            width = max(width, 64 * (random.random() < 0.15), 96 * (random.random() < 0.03))
            waiting[width].append((image, text))
            if len(waiting[width]) == STRIPS_AT_ONCE:
                images, texts = zip(*waiting.pop(width), strict=True)
                widest = max(image.shape[1] for image in images)
                padded = [np.pad(image, [(0, 0), (0, widest - image.shape[1])]) for image in images]
                yield as_input(padded, random), list(texts)


def fit(network: nn.Module, loss_of: Callable, batches: Iterator, steps: int) -> None:
    """AdamW on a one-cycle schedule. Batch normalisation is frozen for the last fifth."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, steps, pct_start=0.1, anneal_strategy="linear"
    )
    losses = []
    for step, (inputs, truth) in enumerate(islice(batches, steps), 1):
        network.train(step < 0.8 * steps)
        loss = loss_of(network(inputs), truth)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            report(f"{loss_of.__name__} {np.mean(losses[-250:]):.4f} at step {step}")


if __name__ == "__main__":
    main()
