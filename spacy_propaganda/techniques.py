"""The 20 SemEval-2021 techniques and the 14 PTC classes, spelled as in their corpora."""

from typing import NamedTuple


class _Technique(NamedTuple):
    name: str
    ptc_class: str | None
    color: str
    definition: str


_TABLE = (
    _Technique(
        "Appeal to authority",
        "Appeal_to_Authority",
        "#c9d6e3",
        "Treats a claim as true only because an expert or a respected figure made it.",
    ),
    _Technique(
        "Appeal to fear/prejudice",
        "Appeal_to_fear-prejudice",
        "#ffb870",
        "Wins support by stirring up fear of, or prejudice against, the alternative.",
    ),
    _Technique(
        "Black-and-white Fallacy/Dictatorship",
        "Black-and-White_Fallacy",
        "#cfcfcf",
        "Offers two options, or just one, as though there were no others.",
    ),
    _Technique(
        "Causal Oversimplification",
        "Causal_Oversimplification",
        "#d6bf9f",
        "Blames a single cause or culprit for something that has many causes.",
    ),
    _Technique(
        "Doubt", "Doubt", "#8fe8e0", "Questions whether someone or something can be trusted."
    ),
    _Technique(
        "Exaggeration/Minimisation",
        "Exaggeration,Minimisation",
        "#a5e88f",
        "Makes something seem much bigger or much smaller than it is.",
    ),
    _Technique(
        "Flag-waving",
        "Flag-Waving",
        "#a9b4ff",
        "Justifies an idea by appealing to pride in a nation or a group.",
    ),
    _Technique(
        "Glittering generalities (Virtue)",
        None,
        "#fff6c2",
        "Wraps a person or a cause in fine but empty words such as freedom and hope.",
    ),
    _Technique(
        "Loaded Language",
        "Loaded_Language",
        "#ffe45e",
        "Uses emotionally charged words to sway the reader.",
    ),
    _Technique(
        "Misrepresentation of Someone's Position (Straw Man)",
        "Whataboutism,Straw_Men,Red_Herring",
        "#d3d38a",
        "Swaps an opponent's view for a weaker one and attacks that instead.",
    ),
    _Technique(
        "Name calling/Labeling",
        "Name_Calling,Labeling",
        "#ff9e9e",
        "Pins a label on the target that the audience hates, fears or admires.",
    ),
    _Technique(
        "Obfuscation, Intentional vagueness, Confusion",
        None,
        "#e6def2",
        "Stays unclear on purpose, so that readers supply their own meaning.",
    ),
    _Technique(
        "Presenting Irrelevant Data (Red Herring)",
        "Whataboutism,Straw_Men,Red_Herring",
        "#ffd9c7",
        "Brings in an unrelated matter to draw attention from the issue.",
    ),
    _Technique(
        "Reductio ad hitlerum",
        "Bandwagon,Reductio_ad_hitlerum",
        "#d4a9b8",
        "Discredits an idea by tying it to a group that the audience despises.",
    ),
    _Technique(
        "Repetition",
        "Repetition",
        "#8fd0ff",
        "Says the same thing again and again until it is accepted.",
    ),
    _Technique(
        "Slogans", "Slogans", "#ffb3e2", "Puts a short, catchy phrase in place of an argument."
    ),
    _Technique(
        "Smears", None, "#d5a6ff", "Attacks someone's reputation with damaging allegations."
    ),
    _Technique(
        "Thought-terminating cliché",
        "Thought-terminating_Cliches",
        "#d2f5e3",
        "Shuts down discussion with a stock phrase.",
    ),
    _Technique(
        "Whataboutism",
        "Whataboutism,Straw_Men,Red_Herring",
        "#dcf77a",
        "Answers criticism by accusing the critic of hypocrisy.",
    ),
    _Technique(
        "Bandwagon",
        "Bandwagon,Reductio_ad_hitlerum",
        "#9fccb4",
        "Urges the reader to join in because everyone else has.",
    ),
)

TECHNIQUES: tuple[str, ...] = tuple(row.name for row in _TABLE)
TO_PTC: dict[str, str] = {row.name: row.ptc_class for row in _TABLE if row.ptc_class}
PTC_TECHNIQUES: tuple[str, ...] = tuple(sorted(set(TO_PTC.values())))
DEFINITIONS: dict[str, str] = {row.name: row.definition for row in _TABLE}
COLORS: dict[str, str] = {row.name: row.color for row in _TABLE}

# displaCy looks colours up by upper-cased label.
DISPLACY_COLORS = {name.upper(): color for name, color in COLORS.items()}
