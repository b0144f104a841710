"""Where English sentences end: after a stop, unless an abbreviation or the next word says not."""

import re
from collections.abc import Iterator

from nmfcore.text.languages import ENGLISH, stop_list


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These always lead into something.
_TITLES = _words("""adm amb atty brig capt cf cmdr col cpl det dist dr drs e.g fr ft gen gov govs
hon i.e insp lt maj messrs mme mr mrs ms msgr mt pfc pres prof pvt rep reps rev rt sec sen sens sgt
spc ste supt v viz vs""")
# These are plain words too, and abbreviations only before a number.
_NUMBERED = _words("art chap ex ext fig figs mar no nos op para pop sat sect sun tab wed")
# These often close a sentence.
_SUFFIXES = _words("""a.m p.m al ala ariz ark ave blvd bros calif co colo conn corp cos d.c del esq
etc fla ga ill inc ind jr kan kans ky la ltd mass md mich minn miss mo mont n.c n.d n.h n.j n.m n.y
neb nev okla ore pa plc r.i rd s.c s.d sr tenn tex va vt w.va wash wis wyo""")
_ABBREVIATIONS = _words("""approx apr assn assoc asst aug avg ca ch cir dec dept eq eqs est feb fri
govt hr hrs incl intl jan jul jun lb lbs mfg natl nov oct oz pp pt pub ref refs sep sept seq sq st
stat tel thurs tue tues univ vol vols yr yrs""")
# After a suffix, these carry the sentence on: "Acme Corp. Chairman", "6 a.m. Monday".
_SEQUELS = _words("""chairman chairwoman chief president vice eastern central pacific monday
tuesday wednesday thursday friday saturday sunday january february march april june july august
september october november december""")
_NOT_OPENERS = _words("first third may will next one two three four five six ten")

# A run of stops is matched from its first only, which keeps the search linear.
_STOP = re.compile(
    r"""(?P<mark>[.?!…](?<![.?!…].)(?<![.?!…]\ \.)[.?!…]*+(?:\ \.++(?![^\ "'”’]))*+)
    (?P<closers>(?:
        ["'”’»)\]]
        | \ (?:''|[”’)]|-[rR][rR][bB]-|["'](?=\ |$))(?=\ |$)  # Tokenized text sets them apart.
        | \[[^\[\]]{1,20}\] | \ (?:\[\d[\d,–\ -]{0,20}\])++(?=\ [A-Z"“]|$)  # Citation marks.
        | [⁰¹²³⁴-⁹] | (?<=[a-z]{3}\.)\d{1,3}(?:[,–-]\d{1,3})*+(?=\ [A-Z])  # Footnote numbers.
    )*+)
    \ (?=(?P<following>\S+))""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?:[^\W_]|[.'’&/])*")  # Matched on reversed text.
_FIRST_WORD = re.compile(r"[^\W_]+(?:\.[^\W_]+)*\.?")
_INITIALS = re.compile(r"[^\W\d_]|(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_ITEM_NUMBER = re.compile(r"\W*(?:[A-Z]?\d{1,2}(?:\.\d+)*|[IVX]+|[a-zA-Z])")
_LONGEST_ABBREVIATION = 4  # Of those not listed.
_CONTEXT = 24


def split_english(paragraph: str, cased: bool) -> Iterator[str]:
    """The sentences of one line. Unless the text is cased, capitals count as no evidence."""
    start = 0
    for stop in _STOP.finditer(paragraph):
        before = paragraph[max(start, stop.start() - _CONTEXT) : stop.start()]
        if (
            stop.start() - start < _CONTEXT
            and _ITEM_NUMBER.fullmatch(before)
            and stop["mark"] == "."
        ):
            continue
        if _ends_sentence(before, stop, cased):
            end = _end_of(stop, paragraph, start)
            yield paragraph[start:end]
            start = end
    yield paragraph[start:]


def _end_of(stop: re.Match[str], paragraph: str, start: int) -> int:
    """Tokenized text sets quotes apart, so one after a stop may open the next sentence."""
    opens = stop["closers"] == ' "' and paragraph.count('"', start, stop.start()) % 2 == 0
    return stop.end("mark") if opens else stop.end()


def _ends_sentence(before: str, stop: re.Match[str], cased: bool) -> bool:
    mark = stop["mark"]
    following = stop["following"]
    if following[0] in ",;:":
        return False
    if before.endswith(" ") and mark in ".?!" and not (cased and following[0].islower()):
        return True
    found = _FIRST_WORD.search(following)
    next_word = found[0] if found else ""
    runs_on = cased and next_word.islower() and not next_word[0].isdigit()
    if mark != ".":
        is_ellipsis = mark[-1] in ".…" and mark != ". ."
        return not runs_on and (cased or not is_ellipsis)
    word = _last_word(before)
    if stop["closers"][:1].isdigit():  # A footnote's number, unless it is that of "Fig.3".
        return not (word.lower() in _NUMBERED or _is_abbreviation(word, cased))
    if stop["closers"]:
        in_name = stop["closers"] == ")" and _is_abbreviation(word, cased)
        return _opens_sentence(next_word, cased) if in_name else not runs_on
    if runs_on:
        return len(word) > _LONGEST_ABBREVIATION and not _is_abbreviation(word, cased)
    return _ends_at_word(word, following, next_word, cased)


def _last_word(text: str) -> str:
    found = _LAST_WORD.match(text[::-1])
    return found[0][::-1].lstrip(".'’") if found else ""


def _ends_at_word(word: str, following: str, next_word: str, cased: bool) -> bool:
    key = word.lower()
    if key in _NUMBERED:
        return not next_word[:1].isdigit()
    if not _is_abbreviation(word, cased):
        return True
    if key in _TITLES and not (cased and word.isupper()):
        return False
    if not cased and key not in _SUFFIXES:
        return False
    if _opens_sentence(next_word, cased) or (following[0] in '`"“' and cased):
        return True
    return cased and key in _SUFFIXES and _is_fresh_name(following)


def _is_abbreviation(word: str, cased: bool) -> bool:
    key = word.lower()
    if key in ("ill", "mass", "miss", "wash", "ore", "ark"):
        return cased and word.istitle()
    return (
        key in _TITLES
        or key in _SUFFIXES
        or key in _ABBREVIATIONS
        or bool(_INITIALS.fullmatch(key))
    )


def _opens_sentence(word: str, cased: bool) -> bool:
    """A capital on a function word can only be a sentence's; so, mostly, can "Mr."."""
    key = word.lower()
    if not cased:
        return key in ("the", "he", "she", "it", "they", "we", "but", "this", "there")
    if key in ("mr.", "mrs.", "ms."):
        return True
    return word.istitle() and key in stop_list(ENGLISH) and key not in _NOT_OPENERS


def _is_fresh_name(following: str) -> bool:
    key = following.lower().rstrip(".,;:")
    return (
        following.istitle()
        and following[0].isalpha()
        and not (key in _SEQUELS or _is_abbreviation(key, cased=True))
    )


def is_glued_end(before: str, next_word: str) -> bool:
    """Whether a stop could end a sentence, though no space parts it from a capitalized word."""
    word = _last_word(before[-_CONTEXT:])
    if "." in word.strip("0123456789.") or "/" in word:  # Such as "U.S.The", or an address.
        is_initials = bool(_INITIALS.fullmatch(word))
        return is_initials and len(next_word) > 1 and _opens_sentence(next_word, cased=True)
    in_capitals = word.isupper() and next_word.isupper()  # Such as "ASP.NET".
    is_letter = len(next_word) == 1 and next_word not in "AI"  # Such as "Ph.D".
    return not (in_capitals or is_letter or _is_abbreviation(word, cased=True))
