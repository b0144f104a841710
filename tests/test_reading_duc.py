import random

import pytest

from nmfcore import InputError
from nmfcore.reading import add_references
from tests.reading_files import abstract, duc, only, read, read_all

SENTENCES = ("Keel & Sons shut its yard.", "It lost £5 on a well-made boat.", "Few minded.")
SOURCES = {
    "AP": """<HEAD>Yard Shuts</HEAD><HEAD>With Photo</HEAD><BYLINE>By A. Roy</BYLINE>
<TEXT>\n   Keel & Sons\nshut its yard.\n   It lost &pound;5 on a well-\nmade boat.\n</TEXT>
<TEXT>\n</TEXT><TEXT>\n   Few minded.\n</TEXT>""",
    "LA": """<HEADLINE>\n<P>\nYard Shuts \n</P>\n</HEADLINE><TEXT><P>\nKeel &amp; Sons shut its
yard. \n</P><TABLE CWL="1IN"><TABLECELL>Year</TABLECELL></TABLE><P>It lost £5 on a well-made boat.
Few minded.</P></TEXT><GRAPHIC><P>Photo</P></GRAPHIC>""",
    "FT": """<HEADLINE>\nFT  07 APR 92 / Yard Shuts\n</HEADLINE><TEXT>
Keel & Sons shut its yard. It lost £5 on a\nwell-made boat.\nFew minded.\n</TEXT>""",
    "SJMN": """<LEADPARA>  Keel & Sons shut its yard.;   It lost £5 on a
well-made boat.;  </LEADPARA>
<HEADLINE>  Yard\nShuts  </HEADLINE><TEXT>     Few minded.  </TEXT>""",
    "WSJ": """<HL> Yard\n@  Shuts\n@  ----\n@  By A. Roy </HL><LP>\n   Keel & Sons shut its yard.
</LP><TEXT>\n   It lost £5 on a well-made boat.\nFew minded.\n</TEXT>""",
    "FBIS": """<H3> <TI> Yard Shuts </TI></H3><TEXT>\nLanguage: <F P=105> French </F>\nBFN\n
  [Text] Keel & Sons shut its yard. \n  It lost £5 on a well-made boat. Few minded.\n</TEXT>""",
}
TAGGED = """<DOC><DOCNO><s num="1"> X1</s></DOCNO><HEAD><s num="2"> Yard Shuts</s></HEAD>
<TEXT>\n\n<s num="3"> It shut. For good.</s>\n\n<s num="4"> Few\nminded .</s></TEXT></DOC>"""


def source(name):
    return f"<DOC>\n<DOCNO> {name}-1 </DOCNO>\n{SOURCES[name]}\n</DOC>\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", SOURCES)
def test_each_source(name, line_end):
    document = only("misnamed", source(name).replace("\n", line_end))
    assert (document.id, document.title, document.sentences) == (
        f"{name}-1",
        "Yard Shuts",
        SENTENCES,
    )


def test_tagged_files_keep_their_breaks_and_yield_to_raw_ones():
    document = only("X1.S", TAGGED)
    assert (document.id, document.title) == ("X1", "Yard Shuts")
    assert document.sentences == ("It shut. For good.", "Few minded.")
    corpus = read_all({"X1.S": TAGGED, "X1": duc("X1", "It shut. For good.")})
    assert [d.sentences for d in corpus.values()] == [("It shut.", "For good.")]


def test_a_cut_document_is_reported_and_the_others_load():
    corpus = read("all", source("AP") + source("LA") + duc("X1", "It shut for good.")[:-20])
    assert list(corpus) == ["AP-1", "LA-1"]
    assert "all, document 3: The DUC document is cut off" in corpus.notes[0]


def test_a_folder_in_nists_layout():
    corpus = read_all(
        {
            "docs/d1/X1": duc("X1", "It shut."),
            "docs/d2/X1": duc("X1", "It shut."),
            "docs/d2/X1~": duc("X1", "An older text."),
            "docs/d2/X2": duc("X2", "It opened."),
            "sums/d1a/perdocs": abstract(" X1", "A yard \r\nshut. Few\r\nminded.")
            + abstract("XX2", "Typo."),
            "sums/d2a/perdocs": abstract("X1", "A yard shut. Few minded."),
            "sums/d2b/perdocs": abstract("X1", "It is gone.").replace("</SUM>", "</SUM"),
            "sums/d2b/100": abstract("X1 X2", "Both.", "MULTI"),
            "README": "About these files.",
        }
    )
    assert corpus["X1"].references == ("A yard shut.\nFew minded.", "It is gone.")
    assert corpus.describe() == "2 documents, 2 references"
    assert "No document for 1 reference: XX2." in corpus.notes
    assert "No reference for 1 document: X2." in corpus.notes


def test_perdocs_added_later():
    corpus = read("both", duc("X1", "It shut.") + duc("X2", "It opened."))
    one = add_references(corpus, [("perdocs", abstract("X1", "Shut.").encode())])
    both = add_references(one, [("perdocs", abstract("X2", "Open.").encode())])
    assert [d.references for d in both.values()] == [("Shut.",), ("Open.",)]
    assert (one.notes, both.notes) == (("No reference for 1 document: X2.",), ())
    with pytest.raises(InputError, match="perdocs: No loaded document matches X9"):
        add_references(corpus, [("perdocs", abstract("X9", "Other.").encode())])


def test_perdocs_alone_is_explained():
    with pytest.raises(InputError, match="perdocs: It holds abstracts but no documents"):
        read("perdocs", abstract("X1", "Shut."))


def mangle(data, rng):
    start, end = sorted(rng.choices(range(len(data) + 1), k=2))
    noise = rng.choice([b"<", b">", b"<DOC>", b"</TEXT>", b"<s>", b"&#99999999;", rng.randbytes(3)])
    middle = rng.choice([b"", noise, noise * 50, data[start:end] * 3, data[start:end][::-1]])
    return rng.choice([data[:end], data[:start] + middle + data[end:]])


def test_mangled_files_give_documents_or_our_own_error():
    rng = random.Random(0)
    originals = [*map(source, SOURCES), TAGGED, abstract("AP-1", "It shut.") * 2]
    loaded = 0
    for _ in range(1_500):
        files = {name: mangle(mangle(rng.choice(originals).encode(), rng), rng) for name in "ab"}
        try:
            corpus = read_all(files)
        except InputError as error:
            assert "\n" not in str(error) and "damaged" not in str(error)
        else:
            loaded += 1
            assert corpus and all(all(document.sentences) for document in corpus.values())
            assert not any("damaged" in note for note in corpus.notes)
    assert 100 < loaded < 1_400
