"""Plays sounds. With no audio device it does nothing, and says nothing."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import raylib as rl

from footwork.game.sound.samples import RATE, VOICES, Samples, make_sounds

STDERR = 2


class Speaker:
    def __init__(self, sounds: dict[str, Samples]) -> None:
        self._voices = {name: deque(_load(samples) for _ in range(VOICES)) for name, samples in sounds.items()}

    def play(self, name: str, loudness: float) -> None:
        if voices := self._voices.get(name):
            voices.rotate()
            rl.SetSoundVolume(voices[0], loudness)
            rl.PlaySound(voices[0])

    def close(self) -> None:
        for voices in self._voices.values():
            while voices:
                rl.UnloadSound(voices.pop())


@contextmanager
def open_speaker() -> Iterator[Speaker]:
    with _hushed():
        rl.InitAudioDevice()
    if not rl.IsAudioDeviceReady():
        yield Speaker({})
        return
    speaker = Speaker(make_sounds())
    try:
        yield speaker
    finally:
        speaker.close()
        rl.CloseAudioDevice()


def _load(samples: Samples) -> Any:
    packed = rl.ffi.from_buffer(samples.astype(np.float32))
    return rl.LoadSoundFromWave((len(samples), RATE, 32, 1, packed))


@contextmanager
def _hushed() -> Iterator[None]:
    """The system's audio libraries write straight to stderr about each device that they fail to open."""
    try:
        kept = os.dup(STDERR)
    except OSError:  # there is no stderr to keep quiet
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
