"""The language in which messages are rendered: English, unless a scope selects another."""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from io import BytesIO
from pathlib import Path

lazy from babel.messages.catalog import Catalog
lazy from babel.messages.mofile import write_mo
lazy from babel.messages.pofile import read_po

SOURCE_LANGUAGE = "en"
# Each language's own name, by BCP 47 tag.
LANGUAGES = frozendict(
    {"en": "English", "ja": "日本語", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}
)
CATALOG_DIRECTORY = Path(__file__).parent / "locales"

_language = ContextVar("language", default=SOURCE_LANGUAGE)


def get_language() -> str:
    return _language.get()


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Render messages in `language`, a key of LANGUAGES, within the block."""
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, got {language!r}")
    with _language.set(language):
        yield


def bind_language[T](function: Callable[..., T]) -> Callable[..., T]:
    """Return a picklable function that runs in the current language, in any process."""
    return partial(_call_in_language, get_language(), function)


def _call_in_language[T](language: str, function: Callable[..., T], *arguments: object) -> T:
    with use_language(language):
        return function(*arguments)


def get_catalog_path(language: str) -> Path:
    return CATALOG_DIRECTORY / f"{language}.po"


@cache
def load_catalog(language: str) -> Catalog:
    """A server message has its code as its context, and a page message has none."""
    with get_catalog_path(language).open("rb") as file:
        return read_po(file)


@cache
def load_translations(language: str) -> gettext.NullTranslations:
    compiled = BytesIO()
    write_mo(compiled, load_catalog(language))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
