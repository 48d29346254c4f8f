"""The module and name under which pickles from version 1.0 look for a rim clue."""

from skycage.model.rim_clue import RimClue as Sight

__all__ = ["Sight"]
