"""Accepts connections, and goes on after a failure.

The event loops' own servers will not do. On Windows, asyncio closes the listener for good when
one client drops while it is being accepted (https://github.com/python/cpython/issues/93821).
And when no more files can be opened, uvloop turns clients away without a word.
"""

import asyncio
import errno
import socket
from collections.abc import Callable

import uvicorn

from tilefold.server.limits import RareWarning

# Windows' ERROR_NETNAME_DELETED, which Python gives no class of its own.
_CLIENT_GONE = 64
_PAUSE_AFTER_FAILURE = 0.1


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._accepting = []
        for listener in sockets or []:
            listener.setblocking(False)
            listener.listen(self.config.backlog)
            self._accepting.append(asyncio.create_task(_keep_accepting(listener, self._protocol)))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(self.config, self.server_state, self.lifespan.state)


async def _keep_accepting(
    listener: socket.socket, protocol: Callable[[], asyncio.Protocol]
) -> None:
    loop = asyncio.get_running_loop()
    warning = RareWarning()
    starting: set[asyncio.Task[None]] = set()
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError as error:
            if isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == _CLIENT_GONE:
                continue
            advice = "; raise the limit (ulimit -n)" if error.errno == errno.EMFILE else ""
            warning.log(f"Cannot accept connections: {error.strerror}{advice}.")
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        else:
            task = asyncio.create_task(_start(connection, protocol))
            starting.add(task)
            task.add_done_callback(starting.discard)


async def _start(connection: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
    except OSError:  # The client has gone already.
        connection.close()
