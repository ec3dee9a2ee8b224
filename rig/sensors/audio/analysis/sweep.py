"""A speaker's level, response, distortion, delay and clock, from the test mode's sweep."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy import fft

from rig.sensors.audio.analysis.calibration import LEAD, OCTAVES, TAPS, Sweep
from rig.sensors.audio.analysis.clock import arrival_of, pace_of
from rig.sensors.audio.analysis.hearing import check_microphone
from rig.sensors.audio.analysis.impulse import E_FOLD, band_gain, deconvolve
from rig.sensors.audio.analysis.noise import gain_shift, quiet_stretch, steady_level
from rig.sensors.audio.analysis.search import first_arrival
from rig.sensors.audio.analysis.signals import RATE, Samples, Spectra, decibels, excerpt, fast_length, power, resample
from rig.sensors.audio.interface import DisturbedError, Signature, TooShortError

SWEEP_BEFORE = 300  # ms of the silent room that a measurement needs before the order to play
SWEEP_AFTER = 1700  # ms after the order
SWEEP_HEARD = 1100  # ms of the sweep and its echo
LEVEL_TOLERANCE = 4.0  # dB
AUTOMATIC_GAIN = "turn off the microphone's automatic gain and noise suppression, and calibrate again"
STEADY_GAIN = f"{AUTOMATIC_GAIN}. If they are off, shield the fixture from voices and other units"
FAR_OFF = -12.0  # dB against the calibration, under which a sweep may well be another fixture's

_MS = RATE // 1000
_LATEST = 600 * _MS
_TAIL = 100 * _MS  # of the echo, that counts towards the level
_LATELY = 450 * _MS  # of the silence, whose noise is at the gain that met the sweep
_LOUD_ROOM = 12.0  # dB above the calibrated room
_SLIGHT = 1.6  # times the room's own wavering
_ON_TIME = 20  # ms
_NOISE_SLACK = 2.5  # dB by which a room's noise comes and goes
_CLEAR = 10.0  # dB by which an octave must stand above its noise
_NOISE_DOUBT = 0.4  # of the noise in a harmonic's place: three standard deviations of its effect
_SMEARING = 3e-4  # a clock error that is worth undoing
_MARK_BAND = 600, 2200  # Hz: what the mark has played however soon it is cut, and any speaker gives
_MARK_SLIP = 0.025  # of the gap, which a unit with a bad crystal may have timed


class _Found(NamedTuple):
    response: Spectra
    arrival: int
    pace: float
    step_db: float | None = None


def measure_sweep(
    samples: Samples,
    rate: int,
    calibration: Sweep | None = None,
    tolerance: float = LEVEL_TOLERANCE,
    signature: Signature | None = None,
    earlier: Samples | None = None,
    response_limit: float = np.inf,
) -> Sweep | None:
    """`samples` run from `SWEEP_BEFORE` ms before the order to `SWEEP_AFTER` ms after. None means no sweep was heard.

    Without a calibration, a microphone that is unplugged or turned down cannot be told from a bad speaker.
    `tolerance` is the change of level, in dB, at which the unit would be blamed. With a `signature` the samples start
    that much sooner, before its mark, and a sweep that follows no such mark is another unit's. `earlier` is what was
    recorded just before `samples`, which tells more of the room's noise. A response beyond `response_limit` is the
    unit's fault even if the noise has changed a little, since a gain moves all octaves alike.
    """
    order = (SWEEP_BEFORE + (signature.gap if signature else 0)) * _MS
    check_microphone(samples, rate, calibration)
    silence = _silence(samples, rate, earlier)
    samples = resample(samples - samples.mean(), rate)[: order + SWEEP_AFTER * _MS]
    spare = len(samples) - order - SWEEP_HEARD * _MS  # how late a sweep can be, and still be all there
    found = _find(samples, order, calibration, signature) if spare > 0 else None
    if signature and spare > 0:
        found = _signed(found, signature) if found else _find(samples, order, calibration, None)
    if spare < (found.arrival - order if found else _LATEST - _MS):
        raise TooShortError(f"the recording stops too soon; a sweep needs {SWEEP_AFTER} ms after the order")
    noise = steady_level(silence[-_LATELY:])
    sweep = _analyse(found, order, noise) if found else None
    if found and sweep:
        has_step = sweep.step_db is not None and calibration is not None and calibration.step_db is not None
        doubt = _gain_doubt(silence, samples[max(found.arrival, 0) :], has_step=has_step)
        sweep = replace(sweep, gain_doubt_db=doubt)
    if calibration and (excess := noise - calibration.noise_db) > _LOUD_ROOM:
        raise DisturbedError(f"the microphone hears {excess:.0f} dB more noise than at calibration; quieten the room")
    if signature and sweep and calibration and _is_a_neighbours(sweep, calibration, signature):
        sweep = None
    if signature and sweep and sweep.step_db is None:
        raise DisturbedError(
            "a sweep was heard without the softer one that was ordered before it; shield the microphone from "
            "the next fixture, and check that the unit plays at a low volume too"
        )
    if calibration:
        is_uneven = sweep is not None and abs(sweep.response_change(calibration)[0]) > response_limit
        if not is_uneven or abs(noise - calibration.noise_db) > _NOISE_SLACK:
            _check_gain(sweep, noise - calibration.noise_db, calibration, tolerance)
    if calibration and sweep:
        check_clear(sweep, calibration)
    return sweep


def check_steady_gain(samples: Samples, rate: int, earlier: Samples | None = None) -> None:
    """For a sweep that is not to be measured, since it seems cut short. A gain that ducks can make it seem so."""
    _gain_doubt(_silence(samples, rate, earlier), resample(samples - samples.mean(), rate)[SWEEP_BEFORE * _MS :])


def _silence(samples: Samples, rate: int, earlier: Samples | None) -> Samples:
    before = np.concatenate([[] if earlier is None else earlier, samples[: SWEEP_BEFORE * rate // 1000]])
    return quiet_stretch(resample(before - before.mean(), rate)[: -30 * _MS])


def _gain_doubt(silence: Samples, sweep: Samples, *, has_step: bool = False) -> float:
    """A step is the better witness. With one, a mere hint counts for nothing, and a slight shift is only a doubt."""
    shift = gain_shift(silence, sweep)
    if shift.is_sure and abs(shift.db) > shift.usual_db * (_SLIGHT if has_step else 1):
        raise DisturbedError(f"the room's noise moved by {shift.db:+.0f} dB around the sweep; {STEADY_GAIN}")
    return shift.suspected_db if shift.is_sure or not has_step else 0


def _is_a_neighbours(sweep: Sweep, calibration: Sweep, signature: Signature) -> bool:
    """Noise can pass for the mark of a faint sweep. So that is the unit's only if it is on time as well."""
    if sweep.level_db > calibration.level_db + FAR_OFF:
        return False
    delay = (sweep.delay_ms or 0) - (calibration.delay_ms or 0)
    return sweep.step_db is None or abs(delay) > _ON_TIME + signature.doubt


def _find(samples: Samples, order: int, calibration: Sweep | None, signature: Signature | None) -> _Found | None:
    response, pace = deconvolve(samples), 1.0
    peak = _loudest(np.abs(response), order, signature)
    if peak is None:
        return None
    if calibration is None:
        return _Found(response, first_arrival(np.abs(response), peak), pace)
    pace = pace_of(response, peak, calibration)
    if abs(pace - 1) > _SMEARING:
        response = deconvolve(samples, pace)
        near = max(peak - 60 * _MS, 0)
        peak = near + int(np.argmax(np.abs(response[near : peak + 60 * _MS])))
    return _Found(response, arrival_of(response, peak, calibration), pace)


def _loudest(envelope: Samples, order: int, signature: Signature | None) -> int | None:
    first = order - SWEEP_BEFORE * _MS
    places = np.arange(first, order + _LATEST)
    likely = envelope[places]
    if signature:
        marks = _widened(envelope.take(places - signature.gap * _MS), _slip(signature))
        likely = np.minimum(likely, 8 * marks) * (marks > 2.2 * np.median(marks))
    best = first + int(np.argmax(likely))
    peak = max(best - _MS, 0) + int(np.argmax(envelope[max(best - _MS, 0) : best + _MS]))
    floor = np.median(excerpt(envelope, max(peak - 100 * _MS, 0), 100 * _MS))
    return peak if likely[best - first] >= 8 * floor > 0 else None


def _signed(found: _Found, signature: Signature) -> _Found:
    """With its step, if the mark is in its place: the same response over again, but softer."""
    low, high = _MARK_BAND
    main = found.response.real.take(found.arrival + np.arange(-LEAD, 50 * _MS), mode="wrap")
    reach = _slip(signature) + _TAIL
    first = found.arrival - signature.gap * _MS - LEAD - reach
    around = found.response.real.take(first + np.arange(2 * reach + len(main)), mode="wrap")
    size = fast_length(len(around))
    spectrum = fft.rfft(main, size)
    spectrum[: low * size // RATE] = spectrum[high * size // RATE :] = 0
    shares = (
        np.abs(fft.ifft(fft.rfft(around, size) * spectrum.conj(), size))[: 2 * reach] * size / power(spectrum).sum()
    )
    share = shares[_TAIL:-_TAIL].max()
    return found._replace(step_db=-decibels(share**2)) if share > 0.9 * shares.max() else found


def _widened(envelope: Samples, reach: int) -> Samples:
    """The greatest value within `reach` of each sample."""
    done = 0
    while done < reach:
        step = min(2 * done + 1, reach - done)
        envelope = np.maximum(envelope, np.maximum(np.roll(envelope, step), np.roll(envelope, -step)))
        done += step
    return envelope


def _analyse(found: _Found, order: int, noise: float) -> Sweep:
    response = np.roll(found.response, RATE - found.arrival)  # The direct sound is now at sample RATE.
    whole = response.real[RATE - LEAD : RATE + _TAIL]
    octaves = _octaves(whole)
    level = decibels(float(np.mean(octaves)))
    halves = np.split(response.real[RATE - _TAIL - 20 * _MS : RATE - 20 * _MS], 2)  # A passing sound is in only one.
    least, distortion, most = _distortion(response, found.pace)
    return Sweep(
        level_db=level,
        response_db=tuple(decibels(octave) - level for octave in octaves),
        distortion=distortion,
        delay_ms=(found.arrival - order) / _MS,
        noise_db=noise,
        impulse=tuple((whole[:TAPS] * np.minimum(1, np.linspace(4, 0, TAPS))).tolist()),
        step_db=found.step_db,
        clock_error=found.pace - 1,
        distortion_range=(least, most),
        octave_noise_db=tuple(decibels(2 * each) for each in np.min([*map(_octaves, halves)], axis=0)),
    )


def _slip(signature: Signature) -> int:
    """The samples by which the mark may be out of its place."""
    return (signature.doubt + round(_MARK_SLIP * signature.gap)) * _MS


def _octaves(impulse: Samples) -> list[float]:
    """The mean square of a full sine in each."""
    return [band_gain(impulse, centre / 2**0.5, centre * 2**0.5) / 2 for centre in OCTAVES]


def _distortion(response: Spectra, pace: float) -> list[float]:
    """The least that it can be, the likeliest figure, and the most.

    Harmonics and fundamental are compared at the same frequencies, so the room's response cancels.
    """

    def burst(place: int) -> float:
        return band_gain(response.real[place - LEAD : place + 7 * _MS], 1000, 5000)

    least = likeliest = noise = 0.0
    for harmonic in range(2, 6):
        place = RATE - round(E_FOLD / pace * np.log(harmonic))
        # Noise is taken from just before each harmonic, since a passing noise falls on only some of them.
        quieter, louder = sorted((burst(place - 11 * _MS), burst(place - 22 * _MS)))
        likeliest += max(burst(place) - min((quieter + louder) / 2, 2 * quieter), -quieter)
        noise += quieter / 4
        if _is_harmonic(response, place):
            least += max(burst(place) - louder, 0)
    low, middle, hiss = np.sqrt(np.maximum([least, likeliest, noise], 0) / burst(RATE)).tolist()
    return [min(low, middle), middle, middle + _NOISE_DOUBT * hiss]


def _is_harmonic(response: Spectra, place: int) -> bool:
    """A harmonic comes the same way as the fundamental, so it has the same shape and is on time."""
    span = np.arange(-LEAD, 12 * _MS)
    shape = np.abs(response[RATE + span]) ** 2
    around = np.abs(response[place - 30 * _MS + span[0] : place + 7 * _MS + span[-1] + 1]) ** 2
    return bool(abs(np.argmax(np.correlate(around, shape)) - 30 * _MS) <= _MS)


def _check_gain(sweep: Sweep | None, noise_change: float, calibration: Sweep, tolerance: float) -> None:
    """A change of gain moves the room's noise along with the sweep. A bad speaker moves only the sweep."""
    level_change = sweep.level_db - calibration.level_db if sweep else -np.inf
    alike = abs(noise_change) > 1 and noise_change * level_change > 0
    explained = abs(level_change - noise_change) < LEVEL_TOLERANCE or abs(noise_change) > 6
    if abs(level_change) > tolerance and alike and explained:
        raise DisturbedError(
            f"the room's noise has changed by {noise_change:+.0f} dB along with the sweep; "
            "check the microphone's gain and cable, or calibrate again"
        )
    hidden = noise_change > _NOISE_SLACK and level_change - noise_change < -tolerance - _NOISE_SLACK
    if abs(level_change) <= tolerance and hidden:
        raise DisturbedError(
            f"the room's noise is {noise_change:.0f} dB up, so a higher gain could be hiding a quiet speaker; "
            f"quieten the room, or {AUTOMATIC_GAIN}"
        )


def check_clear(sweep: Sweep, calibration: Sweep) -> None:
    """Noise in an octave would add to its level, and could stand in for a part of the sound that is missing."""
    for octave, gain in calibration.judged_octaves.items():
        if calibration.level_db + gain < sweep.octave_noise_db[OCTAVES.index(octave)] + _CLEAR:
            raise DisturbedError(
                f"the room is too noisy at {octave} Hz to measure the speaker; quieten it, or move the microphone "
                "closer to the speaker and calibrate again"
            )
