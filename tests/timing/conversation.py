"""Beats and probes between one clock map and one crystal, without the protocol, so it is quick.

Its beats leave at random, as those of a handset that cannot be aimed.
"""

from random import Random

from kemps.sim.link_model import TICKS_PERIOD, AdapterModel, Crystal, LinkModel
from kemps.timing.clock import ClockMap, Computer
from kemps.timing.link_kinds import BLE
from kemps.timing.scheduler import SECOND, Scheduler


class Conversation:
    def __init__(self, link, crystal, rng, kind=BLE, scheduler=None, computer=None):
        self.link = link
        self.crystal = crystal
        self.clock = ClockMap(kind, computer)
        self.scheduler = scheduler or Scheduler()
        self.slept = 0  # how long the handset's clock has stood still
        self._rng = rng
        self._start = crystal.ticks(0)
        self._echo = None
        self._beat()
        self._probe()

    @property
    def now(self):
        return self.scheduler.now

    @property
    def error(self):
        """How late a press made now would be put."""
        return self.clock.to_hub(self.handset_time()) - self.now

    def run(self, seconds):
        self.scheduler.run_until(self.now + round(seconds * SECOND))
        return self

    def handset_time(self):
        nominal, half = self._start + self.now, TICKS_PERIOD // 2
        ahead = (self.crystal.ticks(self.now) - nominal + half) % TICKS_PERIOD - half
        return nominal + ahead - self.slept

    def _beat(self):
        self.scheduler.at(self.link.to_hub(self.now), self._hear, self.handset_time(), self._echo)
        self._echo = None
        period = self.clock.beat_period_us * self._rng.uniform(0.75, 1.25)
        self.scheduler.after(round(period), self._beat)

    def _hear(self, sent, echo):
        self.clock.heard(sent, self.now)
        if echo:
            self.clock.echoed(*echo)

    def _probe(self):
        send, aimed, next_at = self.clock.probe(self.now, self._rng)
        if send:
            self.scheduler.at(self.link.to_handset(self.now), self._receive, self.now, aimed)
        self.scheduler.at(next_at, self._probe)

    def _receive(self, sent, aimed):
        self._echo = self._echo or (sent, self.handset_time(), aimed)


def table_of(profile, seed, wander_ppm=0):
    """Four BLE handsets on one computer. Running any of them runs them all."""
    rng, scheduler, computer = Random(seed), Scheduler(), Computer()
    adapter = AdapterModel(profile, rng)
    return [
        Conversation(
            LinkModel(profile, index, rng, adapter),
            Crystal(rng, profile.drift_ppm, wander_ppm),
            rng,
            scheduler=scheduler,
            computer=computer,
        )
        for index in range(4)
    ]
