"""Serves the site from memory, compressed, with the right types and lifetimes."""

import gzip
from functools import cache, partial
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from tilefold.server.language_files import plain_choice
from tilefold.server.site import MEDIA_TYPES, Site


def page_routes(site: Site) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    page_in = cache(site.page_in)
    compressed = cache(partial(gzip.compress, mtime=0))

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
        content = site.files[name]
        if name == "index.html":
            preferred = request.headers.get("Accept-Language", "")
            if language := plain_choice(preferred, site.first_words):
                content = page_in(language)
            headers["Vary"] += ", Accept-Language"
            headers["Content-Security-Policy"] = f"{site.policy}; frame-ancestors 'none'"
            headers["Referrer-Policy"] = "same-origin"
        if not name.endswith(".png") and "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(compressed(content), headers=headers | {"Content-Encoding": "gzip"})
        return Response(content, headers=headers)

    for path in ("/", "/{name}", "/v/{name:path}"):
        router.add_api_route(path, page, methods=["GET", "HEAD"])
    return router
