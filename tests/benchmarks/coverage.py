"""How often the 95% intervals hold the truth, on made-up games whose truth is known."""

import secrets
from functools import cache

import numpy as np

from tabletop.analysis import estimates
from tabletop.analysis.estimates import Moments, Z

GAMES, EVERY, FEWEST_FOR_A_MEAN = 1_000, 5, 50
PAIRS = [
    (0.02, 0.02),
    (0.12, 0.12),
    (0.4, 0.4),
    (0.03, 0.01),
    (0.14, 0.1),
    (0.18, 0.06),
    (0.5, 0.1),
]
"""The chances that a pair is won only under the variant, and only under the base."""
SHARES = [0.002, 0.01, 0.05, 0.2, 0.5]
MEANS = {
    "normal": (lambda rng, size: rng.normal(size=size), 0),
    "geometric, p = 0.1": (lambda rng, size: rng.geometric(0.1, size), 10),
    "lognormal": (lambda rng, size: rng.lognormal(size=size), np.exp(0.5)),
    "0, but 1 in 20 is 1": (lambda rng, size: rng.random(size) < 0.05, 0.05),
}


def _at_looks(values, every):
    return values.cumsum(axis=1)[:, every - 1 :: every]


def paired(rng, gain, loss, runs, games=GAMES, every=EVERY):
    """The shares of runs: true at every look; that stop with a sign; that stop with a wrong one."""
    draws = rng.random((runs, games))
    gained, lost = _at_looks(draws < gain, every), _at_looks(draws > 1 - loss, every)
    pairs = np.broadcast_to(np.arange(every, games + 1, every), gained.shape)
    cases, places = np.unique(
        (pairs * (games + 1) + gained) * (games + 1) + lost, return_inverse=True
    )
    counts = [
        (case // (games + 1) % (games + 1), case % (games + 1), case // (games + 1) ** 2)
        for case in cases.tolist()
    ]

    @cache
    def ruled_out(mean):
        verdicts = np.array([estimates.is_ruled_out(mean, *each) for each in counts])
        return verdicts[places].reshape(gained.shape)

    stops = ruled_out(0).any(axis=1)
    signs = np.sign(gained - lost)[np.arange(runs), ruled_out(0).argmax(axis=1)]
    wrong = stops & (signs != np.sign(gain - loss))
    return 1 - ruled_out(gain - loss).any(axis=1).mean(), stops.mean(), wrong.mean()


def share(rng, chance, runs, games=GAMES, every=EVERY):
    """The share of runs whose interval is true at every look."""
    wins, held = _at_looks(rng.random((runs, games)) < chance, every), np.ones(runs, bool)
    for look, column in enumerate(wins.T, 1):
        counts, places = np.unique(column, return_inverse=True)
        found = [estimates.share_at_any_time(count, look * every) for count in counts.tolist()]
        held &= np.array([each.low <= chance <= each.high for each in found])[places]
    return held.mean()


def watched_mean(rng, name, runs, games=GAMES, every=EVERY):
    """The share of runs whose interval is true at every look that could stop it."""
    draw, truth = MEANS[name]
    values = draw(rng, (runs, games)).astype(float)
    count = np.arange(every, games + 1, every)
    one, two, three = (_at_looks(values**power, every) for power in (1, 2, 3))
    mean = one / count
    sums = np.stack([mean, two - one * mean, three - 3 * mean * two + 2 * one * mean**2], axis=2)
    looks = [(n, estimates.z_at_any_time(n)) for n in count.tolist()]

    def holds(run):
        found = (
            Moments(n, *each).estimate(z)
            for (n, z), each in zip(looks, run, strict=True)
            if n >= FEWEST_FOR_A_MEAN
        )
        return all(e.low <= truth <= e.high or e.low == e.high == 0 for e in found)

    return np.mean([holds(run.tolist()) for run in sums])


def fixed_mean(rng, name, runs, games):
    """The shares of runs whose interval is true: ours, and the plain normal one."""
    draw, truth = MEANS[name]
    values = draw(rng, (runs, games)).astype(float)
    ours = [Moments.of(run).estimate() for run in values]
    normal = abs(values.mean(axis=1) - truth) <= Z * values.std(axis=1, ddof=1) / games**0.5
    return np.mean([each.low <= truth <= each.high for each in ours]), normal.mean()


def _line(label, held, runs, detail=""):
    is_short = held < 0.95 - 2 * (0.95 * 0.05 / runs) ** 0.5
    print(f"  {label:48} {held:6.1%}  {detail}{'  SHORT' if is_short else ''}")


def coverage(runs=2_000):
    """the share of runs in which a 95% interval holds the truth"""
    rng = np.random.default_rng(seed := secrets.randbelow(2**31))
    print(f"  {runs:,} runs each, and ten times that for fixed means, from seed {seed}")
    for gain, loss in PAIRS:
        held, stops, wrong = paired(rng, gain, loss, runs)
        detail = f"a sign in {stops:.1%}, a false one in {wrong:.1%}"
        _line(f"watched pairs, {gain:.0%} gained and {loss:.0%} lost", held, runs, detail)
    for chance in SHARES:
        _line(f"watched share of {chance:.1%}", share(rng, chance, runs), runs)
    for name in MEANS:
        _line(f"watched mean, {name}", watched_mean(rng, name, runs), runs)
    for name in MEANS:
        for games in 20, 100, 1_000:
            ours, normal = fixed_mean(rng, name, 10 * runs, games)
            _line(
                f"mean of {games:,}, {name}", ours, 10 * runs, f"the normal interval {normal:.1%}"
            )
