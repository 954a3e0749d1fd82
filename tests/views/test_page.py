import io
import re
from html import unescape

from spacy_propaganda.techniques import COLORS, DEFINITIONS
from spacy_propaganda.views import CREDIBILITY_CAVEAT
from spacy_propaganda.views.page import write_page
from spacy_propaganda.views.spans import render_spans

LABEL = re.compile(r"top: (\d+)px[^>]*><span [^>]*z-index[^>]*>([^<]*)")


def page(*records, **options):
    stream = io.StringIO()
    write_page(iter(records), stream, **options)
    return stream.getvalue()


def label_tops(record):
    return [int(top) for top, _ in LABEL.findall(render_spans(record["text"], record["spans"]))]


def test_page_explains_what_it_found_and_needs_no_other_file(record):
    html = page(record("Fine."), record("Vile liars", (0, 4, "Smears"), credibility=None))
    for part in (CREDIBILITY_CAVEAT, COLORS["Smears"], DEFINITIONS["Smears"], "Smears 0.90"):
        assert part in unescape(html)
    assert re.findall(r"credibility [\d.]+", html) == ["credibility 0.25"]
    assert DEFINITIONS["Doubt"] not in html
    assert not re.search(r"src=|href=|url\(", html)


def test_markup_stays_text(record):
    html = page(record("<b> <b>", (0, 3, "<b>"), key="<b>"), title="<b>")
    assert "<b>" not in html
    assert html.count("&lt;b&gt;") == 8


def test_spacing_and_paragraphs_are_kept(record):
    text = "He's  bad, {very} bad.\r\n\r\n\tA & B " + "x" * 70
    spans = record(text, (2, 9, "Doubt"), (6, 90, "Smears"))["spans"]
    markup = render_spans(text, spans)
    assert [label for _, label in LABEL.findall(markup)] == ["Doubt 0.90", "Smears 0.90"]
    assert unescape(re.sub(r"<[^>]*>|\w+ 0\.90", "", markup)) == text


def test_a_chain_of_overlaps_uses_two_lanes(record):
    chain = [(start, start + 29, "Doubt") for start in range(0, 100, 20)]
    assert label_tops(record("word " * 30, *chain)) == [25, 47, 25, 47, 25]


def test_labels_of_neighbours_do_not_share_a_lane(record):
    spans = (0, 1, "Loaded Language"), (2, 3, "Doubt")
    assert label_tops(record("a b", *spans)) == [25, 47]
    assert label_tops(record("a\nb", *spans)) == [25, 25]


def test_a_long_span_stays_next_to_the_text_and_words_make_room_for_their_lanes(record):
    long = record("word " * 10, (0, 9, "Doubt"), (5, 50, "Smears"))
    markup = render_spans(long["text"], long["spans"])
    assert set(re.findall(rf"{COLORS['Smears']}; top: (\d+)px", markup)) == {"25"}
    assert re.findall(r"relative; height: (\d+)px", markup) == ["69"] * 2 + ["47"] * 9
