"""Which class finds each technique of the ladder."""

from collections.abc import Sequence
from random import Random

from skycage.constraints.cage_totals import prime_exponents
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.technique import Technique
from skycage.reasoning.techniques import arithmetic, cages, chains, latin, sights
from skycage.reasoning.techniques.bands import Bands


def all_techniques(fillings: Fillings, digits: tuple[int, ...]) -> list[Technique]:
    """Cheapest first."""
    ranks = range(len(digits))
    counts = [[int(rank == counted) for rank in ranks] for counted in ranks]
    products = [_logarithms(digits)] if digits[0] > 0 else []
    techniques = [
        latin.LastCell("last-cell", fillings),
        latin.NakedSingle("naked-single", fillings),
        latin.HiddenSingle("hidden-single", fillings),
        chains.Chain("chain", fillings, 5),
        chains.TwoLines("two-lines", fillings),
        cages.LastOfCage("one-cell-cage", fillings, 1),
        cages.LastOfCage("cage-remainder", fillings),
        cages.Combinations("cage-combinations", fillings),
        cages.CageAndLine("pointing", fillings),
        cages.CageAndLine("claiming", fillings, 1),
        cages.TwoCages("two-cages", fillings),
        cages.LargeCage("large-cage", fillings),
        arithmetic.Factors("cage-factors", fillings, "*"),
        arithmetic.Bounds("cage-bounds", fillings, "+"),
        Bands("line-total", fillings, 1, [digits], True),
        Bands("line-product", fillings, 1, products, False),
        Bands("band-product", fillings, 2, products, False),
        Bands("whole-line", fillings, 1, [[1 << rank for rank in ranks]], False),
        *(Bands("band-total", fillings, lines, [digits], True) for lines in (2, 3, 4)),
        *(Bands("digit-count", fillings, lines, counts, True) for lines in (2, 3)),
        sights.ExtremeClue("extreme-clue", fillings),
        sights.FacingClues("facing-clues", fillings, 2),
        sights.Staircase("staircase", fillings),
        sights.ClueOfTwo("clue-of-two", fillings),
        sights.SightBounds("sight-bounds", fillings),
        sights.Arrangements("sight-arrangements", fillings),
        sights.Arrangements("both-ends", fillings, 2),
    ]
    names = [("pair", "x-wing"), ("triple", "swordfish"), ("quad", "jellyfish")]
    for order, (subset, fish) in enumerate(names, 2):
        techniques.append(latin.NakedSubset(f"naked-{subset}", fillings, order))
        techniques.append(latin.HiddenSubset(f"hidden-{subset}", fillings, order))
        techniques.append(latin.Fish(fish, fillings, order))
    return sorted(techniques, key=lambda technique: technique.base)


def _logarithms(digits: tuple[int, ...]) -> Sequence[int]:
    """Whole numbers that add as the digits multiply: any number will do for each prime."""
    rng = Random(0)
    primes = [(rng.getrandbits(48), exponents) for _, exponents in prime_exponents(digits)]
    return [sum(number * powers[rank] for number, powers in primes) for rank in range(len(digits))]
