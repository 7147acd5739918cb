"""Data on the items of a scale: the value that every fit takes, and the ways to get one."""

from . import datasets
from .coding import Coding
from .convert import from_counts, from_matrix, from_responses
from .dataset import Data, LeftOut
from .messages import DataError
from .sources import DataLike, as_data

__all__ = [
    "Coding",
    "Data",
    "DataError",
    "DataLike",
    "LeftOut",
    "as_data",
    "datasets",
    "from_counts",
    "from_matrix",
    "from_responses",
]
