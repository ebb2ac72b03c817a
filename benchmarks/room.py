"""A room under load, on loopback: python -m benchmarks.room --help

Every player comes from one address, by the room's code. Beside them runs a bare WebSocket echo
under the same load, the floor for this machine.
"""

import json
import time
from bisect import bisect_right
from collections import Counter

import httpx

from benchmarks.races import RATE, Player, load, run
from tilefold import Board


class Member(Player):
    def __init__(self):
        super().__init__()
        self.moves = []
        """Each acknowledged move, after the time when it was due."""
        self.standings = []
        """Each as text, after the time when it came. Reading them now would slow the load."""
        self.bytes_by_second = Counter()

    async def ask(self, client, method, url, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        response = await client.request(method, url, json=body or None, headers=headers)
        return response.raise_for_status().json()

    async def until(self, wanted):
        """The first `room` message that is wanted."""
        while True:
            message = json.loads(await self.socket.recv())
            if message["type"] == "room" and wanted(message):
                return message

    async def _listen(self, moves):
        while len(self.delays) < moves:
            text, now = await self.socket.recv(), time.monotonic()
            self.bytes_by_second[int(now)] += len(text.encode())
            if text.startswith('{"type":"standings"'):
                self.standings.append((now, text))
            elif (message := json.loads(text))["type"] == "moved":
                due = self.due.pop(message["number"])
                self.delays.append(now - due)
                self.moves.append((due, message))

    def scores(self, start):
        """Each score that they reached, and when the move that made it was due."""
        board, scores, times = Board.parse(start), [0], [0]
        for due, moved in self.moves:
            slide = board.slide(moved["move"])
            board = slide.board.place(moved["cell"], moved["value"]) if moved["value"] else board
            if slide.gained:
                scores.append(scores[-1] + slide.gained)
                times.append(due)
        return scores, times


def oldest_standings(members, start):
    """The longest that any phone went on showing a score after the move that changed it."""
    histories = {member.seat: member.scores(start) for member in members}
    outdated_at, oldest = {}, 0
    for member in members:
        for (_, text), (replaced, _) in zip(member.standings, member.standings[1:], strict=False):
            if text not in outdated_at:
                outdated_at[text] = float("inf")
                for _, seat, score, *_ in json.loads(text)["places"]:
                    scores, times = histories[seat]
                    if (following := bisect_right(scores, score)) < len(times):
                        outdated_at[text] = min(outdated_at[text], times[following])
            oldest = max(oldest, replaced - outdated_at[text])
    return oldest


async def room(servers, count, seconds):
    host, members = Member(), [Member() for _ in range(count)]
    async with httpx.AsyncClient(timeout=30) as client:
        api = f"{servers[0].url}api"
        terms = {"size": "5x5", "goal": "endless", "seconds": 3600}
        room_id = (await host.ask(client, "POST", f"{api}/rooms", **terms))["id"]
        code = (await host.ask(client, "GET", f"{api}/rooms/{room_id}/invite"))["code"]
        for index, member in enumerate([host, *members]):
            api = f"{servers[index % len(servers)].url}api"
            found = (await member.ask(client, "GET", f"{api}/room-codes/{code}"))["id"]
            member.address = f"ws{api[4:]}/matches/{found}/socket"
            await member.join(member.address)
            if member is not host:
                await member.socket.send(
                    json.dumps({"type": "join", "name": f"同学 number {index}"})
                )
                await member.until(lambda told: told["you"])
    await host.socket.send('{"type": "start", "round": 0}')
    for member in (host, *members):
        start = (await member.until(lambda told: told["round"]))["start"]
    await host.socket.close()

    report = await load(members, seconds, servers)
    lost = 0
    for member in members:
        own = (await member.join(member.address))["you"]
        member.seat, stored = own["seat"], own["number"]
        lost += seconds * RATE - min(stored, len(member.delays))
        await member.socket.close()
    mean = max(member.bytes_by_second.total() for member in members) / (seconds + 1)
    peak = max(max(member.bytes_by_second.values()) for member in members)
    return (
        f"{report}, {lost} moves lost, standings at most {oldest_standings(members, start):.2f} s "
        f"old, {mean / 1000:.1f} kB a second to a phone and {peak / 1000:.1f} in its worst second"
    )


if __name__ == "__main__":
    run(room, __doc__, players=100)
