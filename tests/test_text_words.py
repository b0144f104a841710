"""Scripts written without spaces, and the encodings that they come in."""

import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmfcore import Document, analyze
from nmfcore.text import languages, rouge_tokens, terms_of, word_tokens, words_of
from tests.reading_files import only, read

CHINESE = ("火车早上到了车站。", "乘客在站台上等了很久。", "他说：“火车明天还会晚点。”")
JAPANESE = (
    "電車は朝に駅へ着いた。",
    "乗客はホームで長い時間待った。",
    "明日も電車は遅れるそうだ。",
)
THAI = ("รถไฟมาถึงสถานีในตอนเช้าหลังจากฝนตกหนักตลอดทั้งคืน", "ผู้โดยสารรออยู่ที่ชานชาลาเป็นเวลานาน")
RUSSIAN = ("Поезд пришёл на станцию утром.", "Люди долго ждали на вокзале.")
POLISH = ("Pociąg przyjechał na stację wcześnie rano.", "Podróżni długo czekali na śniadanie.")


def test_words_keep_their_punctuation():
    assert words_of("他说：“火车车站。” It did.") == [
        "他",
        "说：",
        "“火车",
        "车站。”",
        "It",
        "did.",
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("火车站電車はでรถไฟ𠮷。「」 a1.-\n", max_size=30))
def test_words_hold_all_of_the_text_and_all_of_its_tokens(text):
    words = words_of(text)
    assert "".join(words) == "".join(text.split()) and all(words)
    assert [token for word in words for token in word_tokens(word, "zh")] == rouge_tokens(
        text, "zh"
    )


@pytest.mark.parametrize(
    ("sentences", "gap", "language", "terms"),
    [
        (CHINESE, "", "zh", {"火车", "车站"}),
        (JAPANESE, "", "ja", {"電車", "駅"}),
        (THAI, " ", "th", {"รถไฟ", "สถานี"}),
    ],
)
def test_an_unspaced_article_has_real_terms_and_matches_itself(sentences, gap, language, terms):
    document = Document.from_text(gap.join(sentences), gap.join(sentences))
    assert (document.language, document.sentences) == (language, sentences)
    assert terms <= set(terms_of(sentences[0], language))
    assert set(analyze(document).summary("lead").rouge.values("recall").values()) == {1}
    first = len(words_of(sentences[0]))
    assert analyze(document, words=first).summary("lead").indices == (0,)
    assert analyze(document, words=first + 1).summary("lead").indices == (0, 1)


def test_wrapped_chinese_gains_no_spaces():
    text = "".join(CHINESE * 2)
    wrapped = "\n".join(text[start : start + 16] for start in range(0, len(text), 16))
    document = only("a.txt", f"火车晚点\n\n{wrapped}")
    assert (document.title, document.sentences) == ("火车晚点", CHINESE * 2)


@pytest.mark.parametrize(
    ("sentences", "encoding"),
    [
        *((RUSSIAN, name) for name in ("cp1251", "koi8-r", "cp866", "utf-16-le")),
        *((JAPANESE, name) for name in ("euc-jp", "shift-jis", "iso2022-jp")),
        *((POLISH, name) for name in ("cp1250", "iso8859-2")),
        (CHINESE, "gbk"),
        (("The boat cost £5 and the café shut.",), "cp1252"),
    ],
)
def test_legacy_encodings(sentences, encoding):
    assert only("a.txt", " ".join(sentences).encode(encoding)).sentences == sentences


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_accent_is_read(encoding):
    rows = "text\n" + f"{'Rain fell on the town all day. ' * 100}\n" * 80 + "The café shut."
    assert read("a.csv", rows.encode(encoding))["a-81"].sentences == ("The café shut.",)


def test_each_thread_has_its_own_stemmer(monkeypatch):
    makers = []
    make = languages._new_stemmer

    def recorded(code):
        makers.append(threading.current_thread())
        return make(code)

    monkeypatch.setattr(languages, "_new_stemmer", recorded)
    languages.stem_of.cache_clear()
    threads = [threading.Thread(target=languages.stem_of, args=(w, "de")) for w in ("aa", "bb")]
    for thread in threads:
        thread.start()
        thread.join()
    assert makers == threads
