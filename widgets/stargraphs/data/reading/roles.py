"""Columns that are evidently not items, and the reason for each."""

import re

import numpy as np

from .answers import Answers
from .cells import key
from .family import answered_alike
from .names import IDENTIFIER, TIMESTAMP, TOTAL, suspicion_by_name
from .sheet import Column

CONSTANT = "constant"
UNORDERED = "labels with no evident order"

_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d:\d\d|\d [a-z]{3,9} \d{4}")


def reason_by_content(name: str, column: Column, is_first: bool) -> str | None:
    """Why a column is no item, if it is empty, counts the rows, or is text that seldom recurs."""
    filled = int(column.filled.sum())
    if not filled:
        return "empty"
    codes = column.codes[column.codes >= 0]
    if 2 * len(codes) > filled:
        used = np.flatnonzero(np.bincount(codes))
        sample = [key(column.words[code]) for code in used[:20].tolist()]
        if all(map(_DATE.search, sample)):
            return TIMESTAMP
        return _kind_of_text(sample, len(used) == filled) if len(used) > 25 else None
    numbers = column.numbers[~np.isnan(column.numbers)]
    if len(set(numbers[:100].tolist())) < len(numbers[:100]):
        return None
    if len(numbers) < 5 or not (np.abs(numbers) < 1e18).all() or (numbers != numbers.round()).any():
        return None
    rising = np.diff(np.sort(numbers))
    if not rising.all():
        return None
    is_rising, is_unbroken = (np.diff(numbers) > 0).all(), (rising == 1).all()
    if is_rising and numbers[0] > 1e9:
        return TIMESTAMP
    is_long = len(numbers) > 11
    leads = is_first and (name == "column 1" or (is_long and (is_rising or is_unbroken)))
    return IDENTIFIER if leads or (is_rising and is_unbroken) else None


def _kind_of_text(sample: list[str], all_differ: bool) -> str:
    return IDENTIFIER if all_differ and not any(" " in word for word in sample) else "free text"


def reason_by_answers(item: Answers, others: list[Answers]) -> str | None:
    """Why a column is no item, judged beside the others. A flawed item is not left out."""
    if item.is_text and not (item.is_shared and len(item.unknown) > 1):
        words = [key(word) for word in item.unknown]
        if 2 * len(words) > item.answered:
            return _kind_of_text(words, len(words) == item.answered)
        if len(words) > 1 and len(item.levels) < 2:
            return UNORDERED
    suspicion = suspicion_by_name(item.name)
    if item.problem and len(item.levels) + len(item.unknown) > 1:
        return None
    if not item.answered:
        return "empty"
    if 2 * item.answered < np.median([other.answered for other in others]):
        return "answered by few"
    if len(item.levels) < 2:
        if item.is_text and not item.is_shared:
            return "the same text throughout"
        if item.answered < 0.9 * len(item.values):
            return suspicion or f"{CONSTANT} where filled; if an empty cell means no, write 0 there"
        return suspicion or f"{CONSTANT}: everyone gave the same answer"
    # "Progress" or "school" can be an item, and is one if it is answered like its neighbours.
    if suspicion and not _fits_in(item, others, suspicion):
        return suspicion + ", by its name" * (suspicion == TOTAL)
    return None


def _fits_in(item: Answers, others: list[Answers], suspicion: str) -> bool:
    if 2 * sum(suspicion_by_name(other.name) == suspicion for other in others) > len(others):
        return True
    peers = [other for other in others if other is not item and other.is_discrete]
    return item.is_discrete and 3 * sum(answered_alike(item, p) for p in peers) >= len(peers) > 0
