import pytest

from spacy_propaganda.techniques import COLORS, DEFINITIONS, PTC_TECHNIQUES, TECHNIQUES, TO_PTC


def test_seventeen_of_the_twenty_map_onto_the_fourteen():
    assert (len(set(TECHNIQUES)), len(TO_PTC), len(PTC_TECHNIQUES)) == (20, 17, 14)
    unmapped = {name.split()[0] for name in TECHNIQUES if name not in TO_PTC}
    assert unmapped == {"Smears", "Glittering", "Obfuscation,"}


def test_each_technique_has_its_own_colour_and_definition():
    assert len(set(COLORS.values())) == len(set(DEFINITIONS.values())) == 20


@pytest.mark.parametrize("color", COLORS.values())
def test_black_text_meets_wcag_aaa_contrast(color):
    red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(color[1:]))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    assert (luminance + 0.05) / 0.05 >= 7
