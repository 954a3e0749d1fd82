"""Removing what tells a model an article's outlet without telling it anything about style."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .webis import PARAGRAPH_BREAK, NewsArticle

MIN_WORDS = 40
#: A paragraph in this many of one outlet's articles is boilerplate.
BOILERPLATE_ARTICLES = 4

_DATELINE = re.compile(
    r"^(?:[\w .,'’-]{0,40}\([A-Z]\w+\)(?!,|\s*[a-z])\s*[—–-]*"  # Washington (Agency)
    r"|[A-Z][A-Z .'’-]{2,30}(?:, [\w. ]{2,20})?(?:[—–]|--| - ))\s*"  # DES MOINES, Iowa —
)
_CREDIT = re.compile(
    r"contributed (?:to this|reporting)"
    r"|^\W*(?:featured? )?(?:image|photo)s?(?: via| by| from| credit|:)"
    r"|^\W*(?:h/t|read more|related|watch|full story)\b[\w ]{0,12}:",
    re.IGNORECASE,
)
_LINK = re.compile(r"\[(?:youtube|scribd)[^\]]*\]?|(?:https?://|www\.|pic\.twitter\.com/)\S+")
# Some outlets' pages were stored as UTF-8 read as Latin-1.
_MOJIBAKE = re.compile("[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")


def clean_news(articles: Sequence[NewsArticle], report: Counter[str]) -> list[NewsArticle]:
    """Strip boilerplate, datelines and outlet names, and drop stubs and duplicates."""
    outlet_names = _outlet_names({article.outlet for article in articles})
    recurrences = Counter(
        (outlet, shape)
        for outlet, text in {(article.outlet, article.text) for article in articles}
        for shape in set(map(_shape, text.split(PARAGRAPH_BREAK)))
    )
    cleaned: dict[str, NewsArticle] = {}
    for article in articles:
        paragraphs: list[str] = []
        for paragraph in article.text.split(PARAGRAPH_BREAK):
            recurs = recurrences[article.outlet, _shape(paragraph)] >= BOILERPLATE_ARTICLES
            if recurs or (len(paragraph.split()) < MIN_WORDS and _CREDIT.search(paragraph)):
                report["boilerplate paragraphs cut"] += bool(paragraph)
            else:
                paragraphs.append(_strip(paragraph, outlet_names, is_first=not paragraphs))
        text = PARAGRAPH_BREAK.join(p for p in paragraphs if any(map(str.isalnum, p)))
        if len(text.split()) < MIN_WORDS:
            report["stubs dropped" if article.text else "empty articles dropped"] += 1
        elif text in cleaned:
            report["duplicates dropped"] += 1
        else:
            cleaned[text] = replace(article, text=text)
    return list(cleaned.values())


def _strip(paragraph: str, outlet_names: re.Pattern[str], *, is_first: bool) -> str:
    paragraph = _MOJIBAKE.sub(lambda match: match[0].encode("latin-1").decode(), paragraph)
    if is_first:
        paragraph = _DATELINE.sub("", paragraph)
    return " ".join(outlet_names.sub("", _LINK.sub("", paragraph)).split())


def _shape(paragraph: str) -> str:
    """Make paragraphs that differ only in a date or a time equal."""
    return re.sub(r"\d+", "0", paragraph)


def _outlet_names(outlets: Iterable[str]) -> re.Pattern[str]:
    """Match "daily-bugle" as Daily Bugle, @DailyBugleNews, (DailyBugle.com) or Daily Bugle's.

    Every name goes from every article, or its absence would give the outlet away instead.
    """
    names = "|".join(
        r"[\s-]?".join(map(re.escape, outlet.split("-"))) for outlet in sorted(outlets)
    )
    name = rf"@?\b(?:{names})(?:\s?news|\.com)*\b(?:['’]s?(?=\s))?"
    return re.compile(rf"\({name}\)|{name}|@(?:{names})\w+", re.IGNORECASE)
