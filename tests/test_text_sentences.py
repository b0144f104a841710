import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmfcore.text import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "The U.S. Navy shut the yard at 7 a.m. on Oct. 9 for repairs.|Keel Corp. lost a crane.",
        "A Lt. Gen. of the army paid $2.5 million, e.g. for tents.|It opens on Feb. 1.",
        "They moved to the U.S.|The rest stayed in Dayton, Ohio.|Mr. J. R. Voss did not.",
        "It began at 6 p.m. Monday in Tulsa, Okla.|Crews left at 9 p.m.|Nobody stayed.",
        "He joined Keel Corp. Chairman Ida Roy and Sen. Al Bay (D-Vt.) at No. 4 Elm St. today.",
        "Prices rose last week.|Banks paid the tax.|The answer was no.|Two fell ill.|Ten left.",
        '"Why?" she asked.|"Go home."|He went.',
        "``It is over,'' he said.|``Truly over.''|Nobody spoke.",
        "We waited ... and waited . . . for hours.|Then it came!|Did it?",
        "The dam held.[1]|The road did not.",
        "It shut in 1902.[1][2]|It opened later. [3, 4]|Trade grew.5|Go. [6]",
        "See Fig.3 Left.|It fell.²|Few came.",
        "It was sold.[citation needed]|Nobody came.",
        "1. Mix the flour.|2. Bake it.",
        "THE BRIDGE SHUT ON MONDAY.|MR. ROY OF THE U.S. ARMY CAME.|IT OPENS SOON.",
        "the u.s. army left on monday .|mr. roy said `` it is over . ''|it cost $ 4.5 million .",
        '-LRB- wire -RRB- why ?|" go home . "|he went .',
        "the army left in 1990.|dr. roy stayed.|it was 5.|ok.",
    ],
)
def test_english_breaks(marked):
    assert split_sentences(marked.replace("|", " ")) == tuple(marked.split("|"))


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("German", "Dr. Roy kam am 3. Mai an.|Er blieb z. B. im Hotel."),
        ("ru", "Поезд пришёл утром.|Люди ждали на вокзале."),
        ("hi", "ट्रेन सुबह आई।|लोग इंतज़ार कर रहे थे।"),
        ("fr", "le train arrive .|les gens attendent ."),
    ],
)
def test_other_languages(language, marked):
    assert split_sentences(marked.replace("|", " "), language) == tuple(marked.split("|"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bells rang.\n.\n.\nBells rang. . Dogs hid.\n.", "Bells rang.|Bells rang.|Dogs hid."),
        (
            "They met on Monday to hear the Prime\r\nMinister speak about the dam. Few\r\ncame.",
            "They met on Monday to hear the Prime Minister speak about the dam.|Few came.",
        ),
        (
            "Dam holds\nThe dam held through the night, to the surprise of all.",
            "Dam holds|The dam held through the night, to the surprise of all.",
        ),
        (
            "Rain fell all day\nRoads were closed\nWe stayed in",
            "Rain fell all day|Roads were closed|We stayed in",
        ),
        (
            "What we do\nWe mend dams for towns and farms.",
            "What we do|We mend dams for towns and farms.",
        ),
        ("rain fell all day\nroads were closed", "rain fell all day|roads were closed"),
        ("Bring these:\n- a torch\n- dry socks", "Bring these:|- a torch|- dry socks"),
        ("The dam held through\n\nthe night.", "The dam held through the night."),
        (
            "An emer-\ngency on flood-\nprone Franco-\nGerman land.",
            "An emergency on flood-prone Franco-German land.",
        ),
        ("Both pre-\nand post-war sand-\nbags held.", "Both pre- and post-war sandbags held."),
        ("\ufeffCafe\u0301 \x1b[32mo\u00adpen\x1b[0m\x00.", "Café open."),
    ],
)
def test_line_ends(text, expected):
    assert split_sentences(text) == tuple(expected.split("|"))


@pytest.mark.parametrize(
    "marked",
    [
        "It shut on Monday.|Crews came in 1990.|BBC staff paid 5%.|Why?|Nobody knows.",
        'He left the U.S.|The rest stayed.|"We won," she said.|"It is over."|"Go."|Mr.Roy went.',
        "It held. It shook. It fell.|The town left. It calls System.Out at example.Org daily.",
        "Mail roy.Bay@example.org or see example.org/a.Html on ASP.NET for a Ph.D today.",
    ],
)
def test_stops_with_no_space_after_them(marked):
    expected = re.split(r"\||(?<=\.) ", marked)
    assert list(split_sentences(marked.replace("|", ""))) == expected


def test_a_texts_own_spelling_decides_its_line_end_hyphens():
    text = "The saw-mill and the water wheel stood by a sandbag. "
    text += "The saw-\nmill, a sand-\nbag, a water-\nwheel."
    assert split_sentences(text)[1] == "The saw-mill, a sandbag, a water-wheel."


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(alphabet="aB1 .?\"')\n-é", max_size=60), st.sampled_from(["en", "de"]))
def test_no_letter_is_lost_or_moved(text, language):
    sentences = split_sentences(text, language)
    assert list(filter(str.isalnum, "".join(sentences))) == list(filter(str.isalnum, text))
    assert all(sentence == " ".join(sentence.split()) for sentence in sentences)
