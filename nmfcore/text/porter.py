"""Porter's stemmer (1980), with the amendments that NLTK makes and rouge-score inherits.

Importing NLTK's own takes longer than a whole analysis. The tests hold the two equal.
"""


def _rules(pairs: str) -> dict[str, str]:
    """Suffixes with their replacements, longest first: only the longest match is ever tried."""
    rules = [pair.partition(">")[::2] for pair in pairs.split()]
    return dict(sorted(rules, key=lambda rule: -len(rule[0])))


_IRREGULAR = _rules(
    "sky>sky skies>sky dying>die lying>lie tying>tie news>news innings>inning inning>inning "
    "outings>outing outing>outing cannings>canning canning>canning howe>howe proceed>proceed "
    "exceed>exceed succeed>succeed"
)
_PLURALS = _rules("sses>ss ies>i ss>ss s")
_DOUBLE_SUFFIXES = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al "
    "iviti>ive biliti>ble fulli>ful"
)
_DERIVATIONS = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_ENDINGS = _rules("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize")


def porter_stem(word: str) -> str:
    """The stem of a lower-case word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 2:
        return word
    word = _strip_tense(_strip_plural(word))
    if len(word) > 2 and word.endswith("y") and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    word = _replace_suffix(_shorten_double_suffix(word), _DERIVATIONS, 1)
    return _tidy(_strip_ending(word))


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel; y is a vowel after a consonant."""
    kinds, kind = [], "v"
    for letter in word:
        kind = "v" if letter in "aeiou" or (letter == "y" and kind == "c") else "c"
        kinds.append(kind)
    return "".join(kinds)


def _measure(stem: str) -> int:
    return _shape(stem).count("vc")


def _ends_short(stem: str) -> bool:
    shape = _shape(stem)
    return shape == "vc" or (shape.endswith("cvc") and stem[-1] not in "wxy")


def _replace_suffix(word: str, rules: dict[str, str], least_measure: int) -> str:
    if not word.endswith(tuple(rules)):  # most words, in one call
        return word
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if _measure(stem) >= least_measure else word
    return word


def _strip_plural(word: str) -> str:
    if len(word) == 4 and word.endswith("ies"):
        return word[:-1]
    return _replace_suffix(word, _PLURALS, 0)


def _strip_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-2:-1] == stem[-1] and _shape(stem)[-1] == "c":
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _measure(stem) == 1 and _ends_short(stem) else stem


def _shorten_double_suffix(word: str) -> str:
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    if word.endswith("logi"):
        return word[:-1] if _measure(word[:-3]) else word
    return _replace_suffix(word, _DOUBLE_SUFFIXES, 1)


def _strip_ending(word: str) -> str:
    if word.endswith(("sion", "tion")):
        return word[:-3] if _measure(word[:-3]) > 1 else word
    return _replace_suffix(word, _ENDINGS, 2)


def _tidy(word: str) -> str:
    if word.endswith("e"):
        measure = _measure(word[:-1])
        if measure > 1 or (measure == 1 and not _ends_short(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
