"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from tilefold.formats.text import MAX_BYTES
from tilefold.server.engine import Engine
from tilefold.server.games import game_routes
from tilefold.server.hints import hint_routes
from tilefold.server.hosts import LoopbackOnly
from tilefold.server.limits import BodyLimit
from tilefold.server.pages import page_routes
from tilefold.server.refusals import Refusal, answer_refusals
from tilefold.server.site import Site


def create_app(site: Site, engine: Engine, *, loopback_only: bool = True) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        engine.load_soon()
        yield

    # FastAPI's own documentation pages load scripts from elsewhere, so only the schema is served.
    app = FastAPI(
        title="Tilefold",
        version=version("tilefold"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
    )

    @app.get("/api/health")
    async def health() -> dict[str, str | bool]:
        """Says that this is Tilefold, and which version."""
        return {"name": "tilefold", "version": app.version, "loopback_only": loopback_only}

    app.include_router(hint_routes(engine))
    app.include_router(game_routes(engine))
    app.include_router(page_routes(site))
    answer_refusals(app)
    app.add_middleware(BodyLimit, larger={"/api/import": MAX_BYTES, "/api/review": MAX_BYTES})
    if loopback_only:
        app.add_middleware(LoopbackOnly)
    return app
