"""The languages, each with its stop list and stemmer."""

import threading
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from types import MappingProxyType

from nmfcore.support.validation import InputError

ENGLISH = "en"
OTHER = "und"  # ISO 639-2's "undetermined": no stop list and no stemmer.

_NAMES = """en:English af:Afrikaans ar:Arabic hy:Armenian eu:Basque bn:Bengali br:Breton
bg:Bulgarian ca:Catalan zh:Chinese hr:Croatian cs:Czech da:Danish nl:Dutch eo:Esperanto et:Estonian
fi:Finnish fr:French gl:Galician de:German el:Greek gu:Gujarati ha:Hausa he:Hebrew hi:Hindi
hu:Hungarian id:Indonesian ga:Irish it:Italian ja:Japanese ko:Korean ku:Kurdish la:Latin lv:Latvian
lt:Lithuanian ms:Malay mr:Marathi no:Norwegian fa:Persian pl:Polish pt:Portuguese ro:Romanian
ru:Russian sk:Slovak sl:Slovenian so:Somali st:Sotho es:Spanish sw:Swahili sv:Swedish tl:Tagalog
th:Thai tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese yo:Yoruba zu:Zulu und:Other"""
# scikit-learn's stop list has these too, but they say what a text is about.
_CONTENT_WORDS = """amount bill bottom call co con cry de describe detail empty fill find fire found
front full inc interest ltd mill move name part serious show side sincere system thick thin top un
us"""
_this_thread = threading.local()  # A PyStemmer object must not be shared between threads.


@dataclass(frozen=True)
class Language:
    """A language by its ISO 639 code and its English name."""

    code: str
    name: str


LANGUAGES: Mapping[str, Language] = MappingProxyType(
    {code: Language(code, name) for code, name in (pair.split(":") for pair in _NAMES.split())}
)
_SPELLINGS = {
    spelling: language
    for language in LANGUAGES.values()
    for spelling in (language.code, language.name.lower())
}


@lru_cache(maxsize=256)
def find_language(typed: str) -> Language:
    """The language meant by a code, a locale ("pt-BR") or an English name, in any letter case."""
    spelling = str(typed).strip().lower().replace("_", "-").partition("-")[0]
    if spelling not in _SPELLINGS:
        raise InputError(
            f"Unknown language {typed!r}: give an English name or one of {', '.join(LANGUAGES)}."
        )
    return _SPELLINGS[spelling]


def fold(text: str, code: str) -> str:
    """Lower-case text, with one spelling for accents and ligatures."""
    if text.isascii() and code != "tr":
        return text.lower()
    text = unicodedata.normalize("NFKC", text.replace("™", " ").replace("´", "'"))
    if code == "tr":
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower()


@cache
def stop_list(code: str) -> frozenset[str]:
    """For English, scikit-learn's list less its content words; otherwise stopwords-iso's."""
    if code == ENGLISH:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS - frozenset(_CONTENT_WORDS.split())
    import stopwordsiso

    return frozenset(fold(word, code) for word in stopwordsiso.stopwords(code))


def is_stop_word(word: str, language: str = ENGLISH) -> bool:
    """Whether the language's stop list holds the word, in any letter case."""
    code = find_language(language).code
    return fold(word, code) in stop_list(code)


@lru_cache(maxsize=100_000)
def stem_of(word: str, code: str) -> str:
    """A lower-case word's stem: Porter's in English, elsewhere Snowball's where there is one."""
    stemmers = vars(_this_thread)
    if code not in stemmers:
        stemmers[code] = _new_stemmer(code)
    return stemmers[code](word) or word


def _new_stemmer(code: str) -> Callable[[str], str]:
    if code == ENGLISH:
        from nltk.stem.porter import PorterStemmer

        return PorterStemmer().stem  # As rouge-score calls it.
    from Stemmer import Stemmer

    try:
        return Stemmer(code, 0).stemWord
    except KeyError:
        return str
