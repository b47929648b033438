"""Finding the plain claim that a puzzle has no solution. A guess or a surrender is none."""

import re
from itertools import pairwise

from sumgolf.checking.free_text.prose import calculations, retracts
from sumgolf.game.puzzle import Puzzle

_CLAUSE = re.compile(r"[.!;:\n—。]|</?\w+>|\b(?=(?:so|thus|therefore|hence|because|since)\b)", re.I)
_CLAIM = re.compile(
    r"\b(?:impossible|unsolvable|(?:is ?n['’]t|not) (?:possible|solvable)"
    r"|(?:no|not have an?) (?:valid |possible |such )?"
    r"(?:solution|way(?= to)|combination|expression)s?(?: (?:is |are )?possible)?"
    r"|(?:cannot|can['’]t) (?:be (?:made|obtained|formed|reached|achieved|solved)"
    r"|(?:be used to )?(?:make|obtain|form|reach|achieve|get)(?= -?[0-9]| the target)))\b"
    r"|^ *+none[ .]*+$|无解",
    re.I | re.M,
)
_WORD = re.compile(r"or [/÷]|[0-9]+|[^\W\d]+(?:['’]s)?|\?")
_NEUTRAL = re.compile(
    r"so|thus|therefore|hence|actually|unfortunately|sorry|it(?:['’]s)?|there(?:['’]s)?|we|this"
    r"|these|that|the|is|are|has|have|do(?:es)?|exists?|can|answer|mathematically|to|of|for|from"
    r"|with|using|and|(?:make|obtain|form|reach|achieve|get|equal|give|solve|solution)s?|target"
    r"|given|numbers?|input|set|hand|cards|combination|puzzle|problem|all|four|each|exactly|once"
    r"|only|basic|standard|arithmetic|operations|operators|rules|under"
    r"|in|case|results?|create|will|allowed|permitted|provided|restrictions|or [/÷]",
    re.I,
)
_SECOND_THOUGHT = re.compile(
    r"\?|\b(?:but|however|unless|maybe|perhaps|probably|might|guess|sure|wait|actually)\b", re.I
)


def around_claim(text: str, puzzle: Puzzle) -> tuple[str, str] | None:
    """The text before and after the last claim, unless there is none or it is called in doubt."""
    if not _CLAIM.search(text):
        return None
    stops = [(0, 0), *(stop.span() for stop in _CLAUSE.finditer(text)), (len(text), len(text))]
    for (end, _), (_, start) in pairwise(reversed(stops)):
        if _is_claim(text[start:end], puzzle):
            return None if doubts(text[end:]) else (text[:start], text[end:])
    return None


def doubts(text: str) -> bool:
    """Whether some words weaken or take back a claim that came before them."""
    return retracts(text) or _SECOND_THOUGHT.search(text) is not None


def _is_claim(clause: str, puzzle: Puzzle) -> bool:
    """Whether a clause makes the claim, and otherwise only names the puzzle."""
    rest, claims = _CLAIM.subn(" is ", clause)
    if claims != 1:
        return False
    named = {word for word in _WORD.findall(rest) if not _NEUTRAL.fullmatch(word)}
    hand, target = set(_WORD.findall(str(puzzle.numbers))), set(_WORD.findall(str(puzzle.target)))
    return named in (set(), target, hand, hand | target) and not calculations(rest)
