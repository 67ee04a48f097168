"""The faults. Every few seconds another strikes, whether or not the last one is over."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from kemps.api.commands import GiveSeat
from kemps.bench.faults.handset import FaultyHandset
from kemps.bench.faults.world import World
from kemps.sim.link_model import LinkModel
from kemps.sim.virtual_handset import VirtualHandset
from kemps.support.errors import UserError
from kemps.timing.link_kinds import BLE, PHONE, USB, LinkKind
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import VERSION, buttons, messages

_MEAN_GAP = 10 * SECOND


class Mischief:
    """Each `_fault` method returns whether it could strike."""

    def __init__(self, world: World) -> None:
        self.struck: Counter[str] = Counter()
        self._world = world
        self._rng = world.rng
        self._scheduler = world.scheduler
        self._stopped = False
        self._faults: dict[str, Callable[[FaultyHandset], bool]] = {
            "disconnect": partial(self._lose_link, BLE),
            "unplug": partial(self._lose_link, USB),
            "silence": self._go_silent,
            "stall": self._stall,
            "noise": self._add_noise,
            "replay": self._replay_frames,
            "interval_change": self._change_interval,
            "reboot": self._reboot,
            "flat_battery": self._run_flat,
            "stuck_button": self._stick_a_button,
            "bluetooth_restart": self._restart_bluetooth,
            "hub_crash": self._crash_the_hub,
            "hub_stall": self._stall_the_hub,
            "dropped_socket": partial(self._lose_link, PHONE),
            "full_disk": self._fill_the_disk,
            "impostor": self._send_an_impostor,
            "other_version": self._send_another_version,
        }
        self._to_come: list[str] = []
        self._strike()

    def stop(self) -> None:
        self._stopped = True

    def _strike(self) -> None:
        world = self._world
        if self._stopped:
            return
        self._scheduler.after(round(self._rng.expovariate(1 / _MEAN_GAP)), self._strike)
        live = [handset for handset in world.seated if handset.powered]
        if (
            live
            and world.hub_is_up
            and not world.hub.stalled
            and world.room.table.scene.needs_everyone
        ):
            self._to_come = self._to_come or self._rng.sample([*self._faults], len(self._faults))
            kind = self._to_come.pop()
            self.struck[kind] += self._faults[kind](self._rng.choice(live))

    def _seconds(self, least: float, most: float) -> int:
        return round(self._rng.uniform(least, most) * SECOND)

    def _until(self, least: float, most: float) -> int:
        return self._scheduler.now + self._seconds(least, most)

    def _on(self, kind: LinkKind) -> list[FaultyHandset]:
        return [h for h in self._world.handsets if h.kind == kind and h.connection]

    def _lose_link(self, kind: LinkKind, _: FaultyHandset) -> bool:
        if connected := self._on(kind):
            self._rng.choice(connected).drop_link(self._seconds(0.05, 4))
        return bool(connected)

    def _go_silent(self, victim: FaultyHandset) -> bool:
        victim.silent_until = self._until(0.3, 8)
        self._race(victim, within=0.3)
        return True

    def _stall(self, _: FaultyHandset) -> bool:
        """As when one handset reconnects, and holds up the whole radio."""
        until = self._until(0.3, 4)
        for handset in self._on(BLE):
            handset.stall.until = until
        return bool(self._on(BLE))

    def _add_noise(self, victim: FaultyHandset) -> bool:
        victim.noisy_until = self._until(2, 10)
        return True

    def _replay_frames(self, victim: FaultyHandset) -> bool:
        victim.replaying_until = self._until(2, 10)
        return True

    def _change_interval(self, victim: FaultyHandset) -> bool:
        if isinstance(victim.stall.model, LinkModel):
            victim.stall.model.set_interval(
                self._scheduler.now, self._rng.choice([15, 30, 45, 60]) * MS
            )
        return isinstance(victim.stall.model, LinkModel)

    def _reboot(self, victim: FaultyHandset) -> bool:
        self._world.cut_power(victim)
        self._scheduler.after(self._seconds(0.3, 3), victim.power_on)
        return True

    def _run_flat(self, victim: FaultyHandset) -> bool:
        """For good. The host gives the seat to a spare handset, or now and then to a bot."""
        world = self._world
        seat = world.room.evening.seat_of(victim.id) or 0
        world.cut_power(victim)
        world.bodies.pop(victim).leave()
        spare = None if self._rng.random() < 0.3 else world.switch_on(victim.kind)
        if spare:
            world.hand_over(spare)
        self._scheduler.after(SECOND, self._give_away, seat, spare)
        return True

    def _give_away(self, seat: int, spare: FaultyHandset | None) -> None:
        world = self._world
        if self._stopped or not world.room.table.scene.needs_everyone:
            return  # between games the line takes the seat
        try:
            if not world.hub_is_up or world.hub.stalled:
                raise UserError("The screen is blank.")
            world.room.command(GiveSeat(seat + 1, spare.id if spare else "bot"))
        except UserError:
            self._scheduler.after(SECOND, self._give_away, seat, spare)

    def _stick_a_button(self, victim: FaultyHandset) -> bool:
        def unstick() -> None:
            victim.stuck = None
            victim.contact(button, False)

        if victim.stuck is not None:
            return False
        button = self._rng.choice([*buttons.ROW, *buttons.HAND, buttons.SIGNAL])
        victim.contact(button, True)
        victim.stuck = button
        self._scheduler.after(self._seconds(2, 15), unstick)
        return True

    def _restart_bluetooth(self, _: FaultyHandset) -> bool:
        connected = self._on(BLE)
        for handset in connected:
            handset.drop_link(self._seconds(1, 4))
        return bool(connected)

    def _crash_the_hub(self, _: FaultyHandset) -> bool:
        """Not with a full disk: the hub has warned that what it cannot save is at risk."""
        if self._world.disk.full or self._world.disk.behind:
            return False
        self._world.kill_hub(self._seconds(0.5, 4))
        return True

    def _stall_the_hub(self, victim: FaultyHandset) -> bool:
        """As when a laptop freezes. People go on pressing."""
        self._world.hub.stall(self._seconds(0.2, self._rng.choice([3, 10])))
        self._race(victim, within=2)
        return True

    def _race(self, first: FaultyHandset, within: float) -> None:
        """Two reach for one card. Or the first has it already, and now gives for it."""
        rng, after = self._rng, self._scheduler.after
        second = rng.choice(self._world.seated)
        start, slot = self._seconds(0, within), rng.choice(buttons.ROW)
        if "touched" not in self._world.room.table.seat_view(first.id).slots:
            after(start, first.press, slot)
            if second is not first:
                after(start + self._seconds(0.001, 0.3), second.press, slot)
        after(start + self._seconds(0.3, 1), first.press, rng.choice(buttons.HAND))

    def _fill_the_disk(self, _: FaultyHandset) -> bool:
        disk = self._world.disk
        disk.full = True
        self._scheduler.after(self._seconds(1, 6), setattr, disk, "full", False)
        return True

    def _send_an_impostor(self, victim: FaultyHandset) -> bool:
        """It has a seated handset's id and a key of its own, and it hammers KEMPS."""
        world, me = self._world, victim.credentials
        switchboard = world.room.switchboard
        impostor = VirtualHandset(switchboard, me.id, self._rng, kind=BLE, paired=False)
        impostor.on_change = partial(world.handset_shows, "an impostor")
        for tenth in range(1, 30, 3):
            self._scheduler.after(tenth * 100 * MS, impostor.press, buttons.KEMPS)
        self._scheduler.after(4 * SECOND, impostor.power_off)
        return True

    def _send_another_version(self, _: FaultyHandset) -> bool:
        connection = self._world.room.switchboard.connect(BLE, lambda frame: None, lambda: None)
        identity = messages.Identity(VERSION + 1, b"future", bytes(8), True)
        connection.receive(messages.encode(identity), self._scheduler.now)
        return True
