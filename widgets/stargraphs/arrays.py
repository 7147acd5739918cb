"""Array types, and the conversion of what users type into them."""

from collections.abc import Iterable
from numbers import Real
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

type Floats = NDArray[np.float64]
type Bools = NDArray[np.bool_]
type Ints = NDArray[np.intp]
type Seed = int | np.random.Generator | None


def as_floats(values: ArrayLike, what: str) -> Floats:
    """A new array of finite numbers. ``what`` names the input in the error, as in "The matrix"."""
    try:
        if isinstance(values, np.ndarray) and values.dtype.kind == "c":
            raise TypeError  # numpy would drop the imaginary parts.
        array = np.array(values, dtype=float)
    except TypeError, ValueError, OverflowError:
        raise InputError(
            f"{what} must hold numbers only, in rows of one length, unlike {brief(values)}."
        ) from None
    if not np.isfinite(array).all():
        raise InputError(f"{what} must not hold a missing or infinite value.")
    return array


def as_number(value: object, what: str) -> float:
    """One finite number."""
    if isinstance(value, float | Real) and -1e100 < value < 1e100:  # type: ignore[operator]
        return float(value) + 0.0
    raise InputError(f"{what} must be a finite number, not {brief(value)}.")


def as_count(value: object, what: str, least: int, most: int) -> int:
    """A whole number within limits. It may be written as a float, such as 1e4."""
    if isinstance(value, int | Real) and least <= value <= most and not value % 1:  # type: ignore[operator]
        return int(value)  # type: ignore[arg-type]
    raise InputError(
        f"{what} must be a whole number from {least:,} to {most:,}, not {brief(value)}."
    )


def one_or_many(values: Any) -> Iterable[Any]:
    """A collection as it is. None stands for an empty one, and a name or number for itself."""
    if isinstance(values, str) or not hasattr(values, "__iter__"):
        return () if values is None else (values,)
    return values  # type: ignore[no-any-return]


def generator(seed: Seed) -> np.random.Generator:
    """Random numbers that a seed reproduces."""
    try:
        return np.random.default_rng(seed)
    except TypeError, ValueError:
        raise InputError(f"A seed is a whole number, 0 or more, not {brief(seed)}.") from None


def frozen[AnyArray: NDArray[Any]](array: AnyArray) -> AnyArray:
    """The same array made read-only, so that an immutable value can hand it out."""
    array.flags.writeable = False
    return array
