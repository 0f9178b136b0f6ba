"""Every failed request gets an `ErrorResponse`."""

import math
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from cubewright.app.jobs.runner import JobError
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.timer.errors import ImportOption, NotFoundError

_CLIENT_CLOSED_REQUEST = 499


class ErrorResponse(BaseModel):
    error: str = Field(description="The message for the user.")
    code: str = Field(description="A stable identifier of the error.")
    params: dict[str, Any] = Field(description="The values that the message contains.")
    span: tuple[int, int] | None = Field(
        default=None, description="Where the error starts and ends in the text, in code points."
    )
    stickers: list[int] | None = Field(default=None, description="The indices of invalid facelets.")
    needs: ImportOption | None = Field(default=None, description="The option that a file needs.")


class HttpError(HTTPException):
    """An error of the HTTP layer, with its status code."""

    def __init__(self, status_code: int, message: Message) -> None:
        super().__init__(status_code)
        self.message = message


def build_error_response(
    status_code: int, message: Message, headers: Mapping[str, str] | None = None, **fields: Any
) -> Response:
    body = ErrorResponse(
        error=_to_json_value(message),
        code=message.code,
        params={name: _to_json_value(value) for name, value in message.params.items()},
        **fields,
    )
    content = body.model_dump_json(exclude_none=True)
    return Response(content, status_code, headers, media_type="application/json")


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(CubewrightError)
    async def handle_library_error(_: Request, error: CubewrightError) -> Response:
        is_temporary = isinstance(error, OSError | JobError)
        return build_error_response(
            404 if isinstance(error, NotFoundError) else 503 if is_temporary else 400,
            error.message,
            span=getattr(error, "span", None),
            stickers=list(getattr(error, "stickers", ())) or None,
            needs=getattr(error, "needs", None),
        )

    @app.exception_handler(RequestValidationError)
    async def handle_validation_error(_: Request, error: RequestValidationError) -> Response:
        detail = error.errors()[0]
        if detail["type"] == "json_invalid":
            reason = detail["ctx"]["error"]
            message = Message(
                "body_not_json", "the body is not valid JSON: {reason}", reason=reason
            )
        else:
            field = ".".join(map(str, detail["loc"][1:] or detail["loc"]))[:80]
            reason = detail["msg"].removeprefix("Value error, ")
            message = Message(
                "invalid_request_field", "{field}: {reason}", field=field, reason=reason
            )
        return build_error_response(422, message)

    @app.exception_handler(HTTPException)
    async def handle_http_error(_: Request, error: HTTPException) -> Response:
        default = Message("http_error", "{reason}", reason=error.detail)
        message = error.message if isinstance(error, HttpError) else default
        return build_error_response(error.status_code, message, error.headers)

    @app.exception_handler(OSError)
    async def handle_os_error(request: Request, error: OSError) -> Response:
        if isinstance(error, CubewrightError):
            return await handle_library_error(request, error)
        reason = error.strerror or str(error)
        return build_error_response(503, Message("os_error", "{reason}", reason=reason))

    @app.exception_handler(ClientDisconnect)
    async def handle_disconnect(_: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=_CLIENT_CLOSED_REQUEST)

    @app.exception_handler(Exception)
    async def handle_unexpected_error(_: Request, error: Exception) -> Response:
        message = Message(
            "internal_error", "Cubewright failed; the terminal that started it has the details"
        )
        return build_error_response(500, message)


def _to_json_value(value: object) -> Any:
    """Text may quote the input, and JSON input can contain an unpaired surrogate."""
    if value is None or isinstance(value, int) or (type(value) is float and math.isfinite(value)):
        return value
    return str(value).encode(errors="replace").decode()
