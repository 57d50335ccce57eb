"""Tunes stealth-game guards by evolution until a level plays the way its designer asked."""

from . import results
from ._errors import Error, InputError, InputWarning
from ._experiment import Experiment, Gene
from ._native import VERSION

__all__ = ["Error", "Experiment", "Gene", "InputError", "InputWarning", "results"]
__version__: str = VERSION
