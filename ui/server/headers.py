"""Headers for every answer."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PROTECTIONS = [
    # In an invisible frame on another site, a player's clicks would record moves.
    (b"content-security-policy", b"frame-ancestors 'self'"),
    (b"x-frame-options", b"SAMEORIGIN"),
]


class Protected:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_PROTECTIONS]
            await send(message)

        await self.app(scope, receive, send_protected)
