"""Checks on texts that go into a PTC submission."""

from collections.abc import Iterable

from ..analysis import Text
from ..errors import InputError
from .destination import tell


def check_articles(articles: Iterable[Text]) -> None:
    converted = None
    for article in articles:
        if article.id.split() != [article.id]:
            raise InputError(
                f"{article.id!r}: a PTC id cannot hold spaces. Name the files article<number>.txt."
            )
        if "\r\n" in article.text:
            converted = converted or article.id
    if converted:
        tell(
            "warning",
            f"article {converted} has Windows line endings, which count as two characters. "
            "PTC's own articles have none, so its offsets will not match.",
        )
