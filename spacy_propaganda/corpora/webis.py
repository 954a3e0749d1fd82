"""The BuzzFeed-Webis Fake News Corpus 2016: one XML file per article."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from .files import File, read_files
from .texts import AnnotatedText

PARAGRAPH_BREAK = "\n\n"
ORIENTATIONS = ("mainstream", "left", "right")


@dataclass(frozen=True, kw_only=True)
class NewsArticle(AnnotatedText):
    outlet: str
    orientation: str

    @property
    def credible(self) -> bool:
        """The label describes the outlet, not whether the article is true."""
        return self.orientation == "mainstream"


def read_news(source: Path) -> list[NewsArticle]:
    """Read `articles.zip` or its unpacked folder."""
    files = read_files(source, "*.xml")
    if not files:
        raise InputError(f"{source}: holds no .xml articles.")
    return [_parse_article(file) for file in files]


def _parse_article(file: File) -> NewsArticle:
    try:
        root = ElementTree.fromstring(file.text())
    except ElementTree.ParseError as error:
        raise InputError(f"{file.path}, line {error.position[0]}: not valid XML.") from None
    outlet = root.findtext("portal", "").strip().lower()
    orientation = root.findtext("orientation", "").strip().lower()
    if not outlet or orientation not in ORIENTATIONS:
        raise InputError(f"{file.path}: needs a <portal>, and an <orientation> in {ORIENTATIONS}.")
    text = root.findtext("mainText", "")
    # Cutting only at the starts keeps the text that some articles' paragraphs leave out.
    try:
        starts = {int(paragraph.findtext("start", "")) for paragraph in root.iter("paragraph")}
    except ValueError:
        raise InputError(f"{file.path}: a <paragraph> has no whole number as <start>.") from None
    # Some starts have drifted into a word.
    cuts = sorted({0, len(text), *(text.rfind(" ", 0, start + 1) + 1 for start in starts)})
    paragraphs = (text[start:end].strip() for start, end in pairwise(cuts))
    text = PARAGRAPH_BREAK.join(filter(None, paragraphs))
    return NewsArticle(file.path.stem, text, outlet=outlet, orientation=orientation)
