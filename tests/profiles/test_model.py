"""A seeded walk over players, devices, links, files and games, against a model of who has what.

Some steps run two at a time. After each, every player lists each game that they were answered for
exactly once, and each device opens just the seats of the players that it holds.
"""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
import sqlalchemy as sa

from foxapple.core.errors import ForbiddenError, NoSeatError
from foxapple.play.service import Tables
from foxapple.storage import schema
from tests.operations.calling import Device, befriend, play_on


@dataclass(eq=False)
class Person:
    ids: set
    """Every id that they have had. A page that missed a merge still sends an old one."""
    devices: set
    games: dict = field(default_factory=dict)
    """Their seat, by the game's own id."""
    ended: set = field(default_factory=set)


class World:
    def __init__(self, tables, seed):
        self.tables, self.chance = tables, random.Random(seed)
        self.devices, self.people, self.files, self.cut_off = {}, [], [], []
        self.between_friends, self.order = set(), []

    def anyone(self, but=None):
        """Return a person, and one of their devices acting for them."""
        while not (others := [each for each in self.people if each is not but]):
            self.arrive()
        person = self.chance.choice(others)
        return person, self.device_of(person)

    def device_of(self, person):
        device = self.devices[self.chance.choice(sorted(person.devices))]
        return device.switch(self.chance.choice(sorted(person.ids, key=self.order.index)))

    def born(self, device):
        self.order.append(device.player)
        self.people.append(Person({device.player}, {device.secret}))

    def arrive(self):
        secret = f"device {len(self.devices)}"
        self.devices[secret] = Device(self.tables, secret, name=secret)
        self.born(self.devices[secret])

    def add_player(self):
        self.born(self.anyone()[1].add_player(f"player {len(self.order)}"))

    def start_alone(self, who):
        _, device = who
        setup = {"game": self.chance.choice(["apples", "duet"]), "partner": "random"}
        return lambda: {device("POST tables", **setup)["id"]: "A"}

    def start_solo(self):
        person, device = self.anyone()
        person.games |= self.start_alone((person, device))()

    def start_with_friend(self):
        host, one = self.anyone()
        guest, two = self.anyone(but=host)
        id = befriend(one, two, game=self.chance.choice(["apples", "duet"]))
        host.games[id], guest.games[id] = "A", "B"
        self.between_friends.add(id)

    def some_table(self):
        person, device = self.anyone()
        listed = sorted(device.games(), key=lambda each: each["updated"])
        if not listed:
            return None, []
        table = self.tables.get(self.chance.choice(listed)["id"])
        friendly = table.origin in self.between_friends
        return table, [p for p in self.people if table.origin in p.games] if friendly else [person]

    def play(self):
        """A solo game's copies only ever make the same moves, so the longest is the newest."""
        table, seated = self.some_table()
        if table and not table.cancelled and len(seated) == len(table.people):
            moves = self.chance.choice([2, 500])
            if play_on(table.id, *map(self.device_of, seated), moves=moves).state.result:
                for person in seated:
                    person.ended.add(table.origin)

    def rematch(self):
        table, seated = self.some_table()
        if table and table.state.result and not table.next and len(seated) == len(table.people):
            for person in seated:
                view = self.device_of(person)(f"POST tables/{table.id}/requests", kind="rematch")
            for person in seated:
                person.games[view["next"]] = person.games[table.origin]
            if len(seated) > 1:
                self.between_friends.add(view["next"])

    def save_file(self):
        person, device = self.anyone()
        solo = {id: seat for id, seat in person.games.items() if id not in self.between_friends}
        self.files.append((device("GET player/file"), solo, set(person.ended)))

    def opening_file(self, who):
        if not self.files:
            self.save_file()
        file, solo, ended = self.chance.choice(self.files)
        person, device = who

        def work():
            device("POST player/file", body=file)
            person.ended |= ended
            return solo

        return work

    def open_file(self):
        person, device = self.anyone()
        person.games |= self.opening_file((person, device))()

    def link(self):
        (_, device), (theirs, other) = self.anyone(), self.anyone()
        device.link(other, merge=False, kind=self.chance.choice(["device", "recovery"]))
        theirs.devices.add(device.secret)

    def merged(self, source, target):
        target.ids |= source.ids
        target.devices |= source.devices
        target.games = source.games | target.games
        target.ended |= source.ended
        self.people.remove(source)

    def overlap(self, person, work):
        """Run `work` while the same person starts a game or opens a file."""
        other = self.chance.choice([self.start_alone, self.opening_file])(
            (person, self.device_of(person))
        )
        with ThreadPoolExecutor(2) as pool:
            jobs = {job: pool.submit(job) for job in self.chance.sample([work, other], 2)}
        jobs[work].result()
        with suppress(NoSeatError):
            person.games |= jobs[other].result()

    def merge(self):
        source, device = self.anyone()
        target, other = self.anyone(but=source)
        self.overlap(source, lambda: device.link(other))
        self.merged(source, target)

    def merge_both_ways(self):
        one, first = self.anyone()
        two, second = self.anyone(but=one)
        shared = one.games.keys() & two.games.keys() & self.between_friends
        codes = [each("POST links", kind="device")["code"] for each in (second, first)]
        with ThreadPoolExecutor(2) as pool:
            list(
                pool.map(
                    lambda d, code: d("POST link/use", code=code, merge=True),
                    (first, second),
                    codes,
                )
            )
        self.merged(one, two)
        for id in shared:  # either seat may be the one that stays
            (two.games[id],) = first(f"GET tables/{id}/seats")["seats"]

    def sign_out(self):
        person, device = self.anyone()
        if others := sorted(person.devices - {device.secret}):
            lost = self.devices[self.chance.choice(others)]
            self.overlap(person, lambda: device.sign_out(lost))
            person.devices.remove(lost.secret)
            self.cut_off.append((lost.switch(device.player), person))

    def delete(self):
        person, device = self.anyone()
        self.overlap(person, lambda: device("DELETE player"))
        self.people.remove(person)
        self.cut_off.append((device, person))

    def check(self):
        opens = {secret: {} for secret in self.devices}
        for person in self.people:
            device = self.device_of(person)
            listed = device.games()
            found = [(self.tables.get(each["id"]).origin, each["seat"]) for each in listed]
            assert sorted(found) == sorted(person.games.items())
            results = device("GET player/file")["results"]
            assert sorted(each["origin"] for each in results) == sorted(person.ended)
            for secret in person.devices:
                for each in listed:
                    opens[secret].setdefault(each["id"], set()).add(each["seat"])
        with self.tables.database.read() as connection:
            stored = set(connection.scalars(sa.select(schema.tables.c.id)))
        assert stored == {id for each in opens.values() for id in each}
        for secret, device in self.devices.items():
            for id in stored:
                view, allowed = device(f"GET tables/{id}"), opens[secret].get(id, set())
                assert view["seat"] in (allowed if len(allowed) == 1 else {None, *allowed})
                assert view["seat"] or not view.get("hand")
        for device, person in self.cut_off:
            if person not in self.people and any(person.ids & each.ids for each in self.people):
                continue  # they have been merged since, perhaps with a player of that device
            if person not in self.people or device.secret not in person.devices:
                with pytest.raises((NoSeatError, ForbiddenError)):
                    device("GET inbox")


STEPS = {
    World.arrive: 2,
    World.add_player: 1,
    World.start_solo: 2,
    World.start_with_friend: 2,
    World.play: 6,
    World.rematch: 4,
    World.save_file: 1,
    World.open_file: 2,
    World.link: 2,
    World.merge: 1,
    World.merge_both_ways: 1,
    World.sign_out: 2,
    World.delete: 1,
}


def test_every_answered_game_is_there_once_and_only_its_players_devices_read_it(db):
    with Tables(db) as tables:
        world = World(tables, seed=1 + tables.database.sqlite)
        for _ in range(60):
            world.chance.choices(list(STEPS), list(STEPS.values()))[0](world)
            world.check()
