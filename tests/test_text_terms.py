import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.tokenizers import DefaultTokenizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from nmfcore import InputError
from nmfcore.matrix import term_matrix
from nmfcore.text import LANGUAGES, find_language, is_stop_word, rouge_tokens, terms_of
from nmfcore.text.languages import stop_list

CONTENT_WORDS = """amount bill bottom call co con cry de describe detail empty fill find fire found
front full inc interest ltd mill move name part serious show side sincere system thick thin top un
us"""


def test_stop_list_is_scikit_learns_less_its_content_words():
    assert stop_list("en") == ENGLISH_STOP_WORDS - set(CONTENT_WORDS.split())
    assert is_stop_word("The") and not is_stop_word("fire")


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(max_codepoint=127)))
def test_rouge_tokens_equal_rouge_scores_on_ascii(noise):
    text = f"The skies' U.S.-led {noise} dying_flames cost $4,500 in the 1980s"
    assert rouge_tokens(text) == DefaultTokenizer(use_stemmer=True).tokenize(text)


def test_rouge_tokens_use_the_languages_stemmer():
    assert rouge_tokens("Города, городом!", "Russian") == ["город", "город"]


@pytest.mark.parametrize(
    ("sentence", "language", "terms"),
    [
        ("The U.S. fire--a well-known fire--cost 40 B-52s", "en", "us fire wellknown fire cost"),
        ("THE FERRY and the Ferry", "en", "ferry ferry"),
        ("cafe\u0301 café ﬁre", "en", "café café fire"),
        ("L'eau de la rivière", "fr", "eau rivière"),
        ("Поезд и вокзал", "ru", "поезд вокзал"),
        ("किताब और पानी", "hi", "किताब पानी"),
        ("IRMAK İstanbul", "tr", "ırmak istanbul"),
    ],
)
def test_terms(sentence, language, terms):
    assert terms_of(sentence, language) == terms.split()


def test_stemming_and_stop_words_are_settings():
    assert terms_of("The rivers flooded", stem=True) == ["river", "flood"]
    assert terms_of("The rivers", stop_words=False) == ["the", "rivers"]


def test_matrix_worked_by_hand():
    matrix = term_matrix(["Rain, rain and wind.", "It is.", "The wind fell."])
    assert matrix.terms == ("fell", "rain", "wind")
    assert matrix.A.toarray().tolist() == [[0, 0, 1], [1, 0, 0], [1, 0, 1]]
    assert matrix.A.dtype == "float64"


def test_no_terms_is_refused():
    with pytest.raises(InputError, match="No terms are left"):
        term_matrix(["They were here.", "So were we."])


def test_languages_by_code_or_name():
    assert {find_language(typed).code for typed in ("PT", "portuguese", " pt-BR")} == {"pt"}
    assert [code for code in LANGUAGES if not stop_list(code)] == ["und"]
    with pytest.raises(InputError, match="Unknown language 'elvish'"):
        terms_of("word", "elvish")
