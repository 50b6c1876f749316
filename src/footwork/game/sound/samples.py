"""The sounds, made of tones and filtered noise."""

from math import tau

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 44100
VOICES = 4  # of one sound that can overlap
ATTACK = 0.006  # seconds: any faster would click


def make_sounds() -> dict[str, Samples]:
    """Mono, from -1 to 1. Each has its own peak, low enough for a few to overlap."""
    recipes = {
        "jump": (0.2, _mixed(_tone(0.14, 210, 380), 0.5 * _noise(0.14, 900))),
        "land": (0.35, _mixed(_tone(0.16, 120, 55), 0.7 * _noise(0.1, 400))),
        "step": (0.16, _mixed(_tone(0.07, 170, 110), _noise(0.06, 800))),
        "step_ice": (0.14, _mixed(_tone(0.09, 2300, 2100), 0.5 * _tone(0.06, 3400, 3300), _noise(0.05, 2600))),
        "step_mud": (0.18, _mixed(_tone(0.17, 90, 260), 0.8 * _noise(0.2, 420, decay=1.5))),
        "step_sand": (0.14, _mixed(_noise(0.17, 1100, decay=1.5), 0.3 * _tone(0.06, 130, 90))),
        "step_metal": (0.16, _mixed(_tone(0.22, 520, 510), 0.7 * _tone(0.16, 1370, 1350), 0.6 * _noise(0.03, 1800))),
        "step_wood": (0.18, _mixed(_tone(0.08, 310, 250), 0.5 * _tone(0.05, 640, 560), 0.3 * _noise(0.03, 1200))),
        "step_grass": (0.12, _mixed(_noise(0.13, 2200, decay=2.0), 0.4 * _tone(0.06, 140, 100))),
        "bounce": (0.32, _mixed(_tone(0.32, 110, 440), 0.5 * _tone(0.3, 165, 620), 0.6 * _tone(0.08, 120, 70))),
        "slide": (0.22, _noise(0.7, 1100, decay=1.0)),
        "vault": (0.28, _mixed(_tone(0.09, 150, 90), 0.7 * _noise(0.26, 700, decay=1.5))),
        "hook_fire": (0.22, _mixed(0.6 * _tone(0.25, 900, 350), _noise(0.22, 2400))),
        "hook_hit": (0.25, _mixed(_tone(0.22, 820, 800), 0.5 * _tone(0.14, 1930, 1900), _noise(0.04, 2000))),
        "grab": (0.18, _mixed(_tone(0.08, 330, 240), 0.8 * _noise(0.1, 1300))),
        "blast": (0.4, _mixed(_tone(0.4, 160, 45), _noise(0.55, 420, decay=2.0), 0.4 * _tone(0.3, 300, 900))),
        "draw": (0.14, _mixed(_noise(0.5, 600, decay=1.0), 0.6 * _tone(0.5, 130, 260))),
        "release": (0.28, _mixed(_tone(0.3, 240, 170), 0.5 * _tone(0.2, 480, 340), 0.6 * _noise(0.16, 2000))),
        "thud": (0.24, _mixed(_tone(0.09, 260, 120), 0.7 * _noise(0.05, 1100))),
        "attach": (0.28, _mixed(_tone(0.1, 260, 120), 0.7 * _noise(0.05, 1100), 0.6 * _tone(0.3, 590, 620))),
        "snap": (0.26, _mixed(_noise(0.07, 2200), 0.6 * _tone(0.2, 700, 160))),
        "checkpoint": (0.25, _notes([659.3, 987.8], 0.09, 0.4)),
        "goal": (0.35, _notes([523.3, 659.3, 784.0, 1046.5], 0.11, 0.7)),
        "respawn": (0.25, _mixed(_tone(0.35, 420, 160), 0.5 * _noise(0.35, 600))),
        "pickup": (0.2, _notes([987.8, 1318.5], 0.06, 0.22)),
        "launch": (0.28, _mixed(_tone(0.35, 140, 720), 0.3 * _noise(0.2, 900))),
        "teleport": (0.24, _mixed(_tone(0.38, 300, 1500), 0.7 * _tone(0.38, 1200, 400))),
        "splash": (0.24, _mixed(_noise(0.38, 1400, decay=2.0), 0.5 * _tone(0.12, 240, 520))),
        "click": (0.2, _mixed(_tone(0.07, 600, 900), _noise(0.03, 1800))),
        "clack": (0.18, _mixed(_tone(0.07, 520, 330), _noise(0.03, 1200))),
        "door": (0.24, _mixed(_noise(0.38, 260, decay=1.0), 0.6 * _tone(0.38, 80, 110))),
        "locked": (0.24, _notes([196.0, 155.6], 0.11, 0.14)),
        "rattle": (0.2, _mixed(_notes([150.0, 130.0, 160.0, 120.0], 0.07, 0.08), 0.5 * _noise(0.3, 500, decay=1.0))),
        "break": (0.3, _mixed(_noise(0.35, 700), _tone(0.18, 150, 60), 0.6 * _noise(0.08, 2000))),
        "appear": (0.12, _tone(0.16, 440, 880)),
        # A gun's sound is named for its style of effect.
        "tracer": (0.2, _mixed(_tone(0.1, 190, 80), _noise(0.09, 1500), 0.6 * _noise(0.1, 450))),
        "pellets": (0.42, _mixed(_tone(0.3, 130, 42), _noise(0.45, 500), 0.7 * _noise(0.16, 1900))),
        "beam": (0.28, _mixed(_tone(0.42, 2100, 190), 0.5 * _tone(0.4, 1400, 140), 0.25 * _noise(0.1, 2400))),
        "rocket": (0.34, _mixed(_tone(0.2, 120, 60), _noise(0.6, 900, decay=1.5))),
        "grenade": (0.32, _mixed(_tone(0.16, 260, 90), 0.4 * _noise(0.08, 700))),
        "explosion": (0.45, _mixed(_tone(0.6, 90, 30), _noise(0.75, 260, decay=2.0), 0.5 * _noise(0.15, 1400))),
        "hit": (0.16, _mixed(_tone(0.06, 1500, 1450), 0.4 * _tone(0.04, 2250, 2200))),
        "kill": (0.28, _notes([1046.5, 1568.0], 0.07, 0.25)),
        "hurt": (0.26, _mixed(_tone(0.14, 170, 75), 0.6 * _noise(0.1, 320))),
        "death": (0.34, _mixed(_tone(0.65, 300, 50), 0.6 * _noise(0.5, 350, decay=2.0))),
    }
    return {name: samples * (peak / np.abs(samples).max()) for name, (peak, samples) in recipes.items()}


def _envelope(seconds: float, decay: float) -> Samples:
    """It starts and ends at nothing."""
    share = np.linspace(0.0, 1.0, round(seconds * RATE))
    return np.asarray(np.minimum(share * seconds / ATTACK, 1.0) * (1.0 - share) ** decay)


def _tone(seconds: float, start: float, end: float) -> Samples:
    """A sine that glides between two pitches, in hertz."""
    envelope = _envelope(seconds, 3.0)
    return np.asarray(envelope * np.sin(tau * np.cumsum(np.geomspace(start, end, len(envelope))) / RATE))


def _noise(seconds: float, pitch: float, decay: float = 3.0) -> Samples:
    """A hiss in about two octaves round a pitch."""
    envelope = _envelope(seconds, decay)
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(envelope), 1.0 / RATE), 1.0) / pitch)
    spectrum = np.fft.rfft(np.random.default_rng(0).standard_normal(len(envelope))) * np.exp(-(octaves**2))
    hiss = np.fft.irfft(spectrum, len(envelope))
    return np.asarray(envelope * hiss / np.abs(hiss).max())


def _notes(pitches: list[float], gap: float, seconds: float) -> Samples:
    return _mixed(*[np.pad(_tone(seconds, at, at), (round(index * gap * RATE), 0)) for index, at in enumerate(pitches)])


def _mixed(*voices: Samples) -> Samples:
    total = np.zeros(max(map(len, voices)))
    for voice in voices:
        total[: len(voice)] += voice
    return total
