"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI

from tilefold.formats.unpacking import MAX_BYTES
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage.database import DatabaseAwayError
from tilefold.server.bodies import BodyLimit
from tilefold.server.budgets import Budgets
from tilefold.server.cookie import cookie_routes
from tilefold.server.copies import MAX_BODY, copy_routes
from tilefold.server.devices import device_routes
from tilefold.server.engine import Engine
from tilefold.server.games import game_routes
from tilefold.server.hints import hint_routes
from tilefold.server.hosts import Address, HostCheck
from tilefold.server.limits import ClientAllowance, Pacing
from tilefold.server.matches import match_routes
from tilefold.server.pages import page_routes
from tilefold.server.players import player_routes
from tilefold.server.rankings import ranking_routes
from tilefold.server.refusals import Refusal, answer_refusals
from tilefold.server.rooms.records import record_routes
from tilefold.server.rooms.routes import room_routes
from tilefold.server.site import Site
from tilefold.server.sockets import socket_routes

ONLINE_BURST = 1500
ONLINE_PER_SECOND = 20
LONG_GAME_BYTES_AT_ONCE = 16 * 2**20
LONG_GAME_BYTES_PER_SECOND = 4 * 2**20


def create_app(
    site: Site, engine: Engine, registry: MatchRegistry, address: Address, max_gigabytes: float
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with engine.running():
            async with registry.running():
                yield

    # FastAPI's own documentation pages load scripts from elsewhere, so only the schema is served.
    app = FastAPI(
        title="Tilefold",
        version=version("tilefold"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        # Its redirects name the address that a proxy used, which no visitor can reach.
        redirect_slashes=False,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal}, "5XX": {"model": Refusal}},
    )

    app.state.database = registry.database

    @app.get("/api/health")
    async def health() -> dict[str, str | bool]:
        """Says that this is Tilefold, which version, and how the computer player stands."""
        return {
            "name": "tilefold",
            "version": app.version,
            "loopback_only": address.loopback_only,
            "computer_player": engine.state,
        }

    @app.get("/api/health/database")
    async def database_health() -> dict[str, bool]:
        """Answers 503 while the database is away, or refuses writes."""
        if not await registry.is_healthy():
            raise DatabaseAwayError("The database is away, or refuses writes.")
        return {"ready": True}

    budgets = app.state.budgets = Budgets(registry.database, registry.clock, max_gigabytes)
    online = [Depends(ClientAllowance(ONLINE_BURST, ONLINE_PER_SECOND)), Depends(budgets)]
    pacing = Pacing(LONG_GAME_BYTES_AT_ONCE, LONG_GAME_BYTES_PER_SECOND)
    # Routes are tried in order, and this one is asked for most.
    app.include_router(copy_routes(registry, budgets))
    app.include_router(hint_routes(engine, address))
    app.include_router(game_routes(engine))
    app.include_router(match_routes(registry, address), dependencies=online)
    app.include_router(room_routes(registry, address), dependencies=online)
    app.include_router(record_routes(registry, pacing), dependencies=online)
    app.include_router(ranking_routes(registry, pacing))
    app.include_router(player_routes(registry, budgets))
    app.include_router(device_routes(registry, address, budgets))
    app.include_router(cookie_routes())
    app.include_router(socket_routes(registry, address, pacing))
    app.include_router(page_routes(site))
    answer_refusals(app)
    larger = {"/api/import": MAX_BYTES, "/api/review": MAX_BYTES, "/api/copy": MAX_BODY}
    app.add_middleware(BodyLimit, larger=larger)
    app.add_middleware(HostCheck, address=address)
    return app
