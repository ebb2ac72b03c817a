"""Serves the site from memory, compressed, with the right types and lifetimes."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from tilefold.server.language_files import plain_choice
from tilefold.server.site import MEDIA_TYPES, Site


def page_routes(site: Site) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    compressed = {
        name: gzip.compress(content, mtime=0)
        for name, content in site.files.items()
        if not name.endswith(".png")
    }

    @cache
    def page_in(language: str) -> tuple[bytes, bytes]:
        content = site.page_in(language)
        return content, gzip.compress(content, mtime=0)

    async def page(request: Request) -> Response:
        name = request.scope["path"][1:] or "index.html"
        if name not in site.files:
            raise HTTPException(404, "There is no such page.")
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if name.startswith("v/") else "no-cache",
            "Content-Type": MEDIA_TYPES[PurePosixPath(name).suffix],
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        content, gzipped = site.files[name], compressed.get(name)
        if name == "index.html":
            preferred = request.headers.get("Accept-Language", "")
            if language := plain_choice(preferred, site.first_words):
                content, gzipped = page_in(language)
            headers["Vary"] += ", Accept-Language"
            headers["Content-Security-Policy"] = f"{site.policy}; frame-ancestors 'none'"
            headers["Referrer-Policy"] = "same-origin"
        if gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return Response(content, headers=headers)

    for path in ("/", "/{name}", "/v/{name:path}"):
        router.add_api_route(path, page, methods=["GET", "HEAD"])
    return router
