"""What the name of a column says about it."""

import re

from .cells import key

IDENTIFIER = "identifier"
TIMESTAMP = "timestamp"
TOTAL = "total score"

_WHO = (
    "participant|respondent|subject|subj|student|person|user|case|record|response|session|patient"
)
_TRAITS = (
    "age|gender|sex|education|ethnicity|race|nationality|country|marital status|occupation"
    "|alter|geschlecht|âge|sexe|genre|edad|sexo|género|idade|leeftijd|geslacht"
)
_BY_NAME = {
    IDENTIFIER: rf"(\w+ ){{0,2}}(id|uid|uuid|pid)|id (number|no|nr|code)|identifier"
    rf"|({_WHO}) ?(id|number|no|nr|num|code|name)?|index|row( ?names?| number)?|nr|vp( ?nr|n)?"
    r"|lfdn|serial|token|(first |last |full |user ?|sur)?name|e ?mail( address)?|phone",
    TIMESTAMP: r"time ?stamp|zeitstempel|horodateur|marca temporal|datum|date( \w+){0,2}"
    r"|(start|end|recorded|submit|submission|completion|last modified) ?(date|time)|datestamp"
    r"|(started|submitted|created|completed) (at|on)",
    "about the survey": r"duration (in )?(seconds|minutes|secs?|mins?|s|ms)"
    r"|time (taken|spent)( \w+)?"
    r"|ip ?address|recipient ?(last ?name|first ?name|email)|external ?(data )?reference"
    r"|location ?(latitude|longitude)|distribution ?channel|user ?language|last ?page"
    r"|start ?language|(informed )?consent|q (recaptcha|relevant|ballot).*|sc\d+ ?total"
    r"|.* (first click|last click|page submit|click count)|fl \d+ do.*|q\d+ do( .*)?|filter"
    r"|attention ?check ?\d*|(survey|sampling|sample) weights?",
    "background, by its name": rf"(({_WHO}|your|dem|demo) )?({_TRAITS})"
    r"( (in )?years| yrs| y| group| band| cat| category| level| code| identity| \d)?"
    rf"|(what is|what s|please \w+) your ({_TRAITS})( .*)?|how old are you( .*)?|wie alt .*"
    r"|(what|which) gender .*|(year|date) of birth|birth ?(year|date)|year of study"
    r"|(is )?(fe)?male|age at \w+|edu|educ|zip( ?code)?|post(al)? ?code"
    r"|group|gruppe|condition|cohort|wave|site|region|batch",
}
_UNLESS_ALIKE = {
    "about the survey": "status|progress|finished|complete(d)?|duration|dauer"
    "|time|seconds|minutes|seed|percent(age)?|proportion",
    "background, by its name": "year|class|grade|school|language|income|semester|treatment|arm"
    r"|code|children|(\w+ )?(age|gender)( \w+)?",
    TOTAL: r"(\w+ ){0,2}(total|sum|mean|average|avg|summe|gesamt)( score)?|(total|sum|mean) \w+"
    "|score|sumscore|totalscore",
}


def _words(name: str) -> str:
    """The words of a name such as ResponseId or age_years."""
    return " ".join(re.findall(r"[^\W_]+", key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def reason_by_name(name: str) -> str | None:
    """Why a column of this name is no item, if the name says so.

    >>> [reason_by_name(name) for name in ("ResponseId", "How old are you?", "I feel my age")]
    ['identifier', 'background, by its name', None]
    """
    return _lookup(name, _BY_NAME)


def suspicion_by_name(name: str) -> str | None:
    """As ``reason_by_name``, for names such as "progress" that an item might have too."""
    return _lookup(name, _UNLESS_ALIKE)


def stem(name: str) -> str:
    """What a numbered item or a row of a grid shares with its fellows. Empty for other names.

    >>> stem("PHQ_3r"), stem("I feel [calm]"), stem("age")
    ('phq', 'i feel', '')
    """
    match = re.fullmatch(
        r"(.+?) ?\[.+\]|(.*?[^\W_])[ _.-]?(?<!\d)\d+[ _.]?(?:rev|[a-z])?", key(name)
    )
    return (match[1] or match[2]) if match else ""


def _lookup(name: str, patterns: dict[str, str]) -> str | None:
    words = _words(name)
    return next((why for why, pattern in patterns.items() if re.fullmatch(pattern, words)), None)
