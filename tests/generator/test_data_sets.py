"""Fingerprints, splits and ids, and files that version 1.0 began."""

from hashlib import sha256

import pytest

import skycage
from skycage import Cage, Puzzle, PuzzleError, fingerprint, generate
from skycage.kernel import COMPILED
from tests.samples import CALCUDOKU, TOWERS

needs_kernel = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
REQUEST = ("generate", "towers", "--size", 4)
# What version 1.0 wrote for that request with `--seed 1 --count 3`.
VERSION_1 = (
    '{"version":1,"id":"towers-4-1-0","size":4,"top":[2,2,1,3],"bottom":[2,2,3,1],"left":[2,2,1,'
    '3],"right":[2,2,3,1],"givens":[[null,null,null,null],[2,null,null,null],[null,null,null,2],'
    '[null,null,null,null]],"meta":{"solution":[[3,2,4,1],[2,4,1,3],[4,1,3,2],[1,3,2,4]],'
    '"level":"easy","score":5.6,"seed":1,"index":0}}\n'
    '{"version":1,"id":"towers-4-1-1","size":4,"top":[1,null,null,2],"bottom":[null,null,3,null],'
    '"left":[null,3,2,null],"right":[2,2,3,1],"givens":[[null,null,1,null],[null,null,null,null],'
    '[null,null,null,1],[null,null,null,null]],"meta":{"solution":[[4,2,1,3],[1,3,4,2],[2,4,3,1],'
    '[3,1,2,4]],"level":"easy","score":11.9,"seed":1,"index":1}}\n'
    '{"version":1,"id":"towers-4-1-2","size":4,"top":[4,2,1,3],"bottom":[1,2,null,2],'
    '"left":[null,2,2,1],"right":[null,2,1,3],"meta":{"solution":[[1,3,4,2],[2,4,1,3],[3,1,2,4],'
    '[4,2,3,1]],"level":"easy","score":5.6,"seed":1,"index":2}}\n'
)
MIXED = Puzzle(
    4,
    cages=[Cage("-", 1, [(0, 0), (0, 1)]), Cage("?", 6, [(2, 1), (3, 1), (3, 2)])],
    top=[None, 2, None, None],
    right=[None, None, None, 3],
    givens=[[None] * 4, [None, None, None, 2], [None] * 4, [None] * 4],
    boxes=(1, 4),
)


def transposed(p):
    cages = [Cage(c.op, c.target, [cell[::-1] for cell in c.cells]) for c in p.cages]
    rim = {"top": p.left, "left": p.top, "bottom": p.right, "right": p.bottom}
    givens = list(zip(*p.givens, strict=True))
    return p.replace(cages=cages, givens=givens, boxes=p.boxes and p.boxes[::-1], **rim)


def upside_down(p):
    cages = [Cage(c.op, c.target, [(p.size - 1 - r, k) for r, k in c.cells]) for c in p.cages]
    rim = {"top": p.bottom, "bottom": p.top, "left": p.left[::-1], "right": p.right[::-1]}
    return p.replace(cages=cages, givens=p.givens[::-1], **rim)


@pytest.mark.parametrize("puzzle", [CALCUDOKU, TOWERS, MIXED])
def test_turns_and_reflections_share_a_fingerprint(puzzle):
    images = [puzzle]
    for move in [transposed, upside_down] * 4:
        images.append(move(images[-1]))
    assert len(set(images)) == 8
    assert len(set(map(fingerprint, images))) == 1


def test_rules_digits_and_clues_change_a_fingerprint():
    changes = [{rule: True} for rule in ("sums", "diagonals", "distinct", "any_operator")]
    changes += [{}, {"digits": range(4)}, {"digits": range(4), "parks": 1}, {"top": ()}]
    changes += [{"boxes": boxes} for boxes in (None, (2, 2), (4, 1))]
    changes += [{"givens": ()}, {"cages": MIXED.cages[:1]}, {"top": (), "bottom": MIXED.top}]
    assert len({fingerprint(MIXED.replace(**change)) for change in changes}) == len(changes)
    assert fingerprint(Puzzle(3)) != fingerprint(Puzzle(4))


def test_names_and_play_do_not_change_a_fingerprint():
    played = MIXED.replace(id="x", meta={"a": 1}, entries=MIXED.givens, marks=[[[1]] * 4] * 4)
    assert fingerprint(played) == fingerprint(MIXED)
    one_cell_cage = Cage("=", 2, [(1, 3)])
    caged = MIXED.replace(givens=(), cages=[*MIXED.cages, one_cell_cage])
    assert fingerprint(caged) == fingerprint(MIXED)
    with pytest.raises(PuzzleError):
        fingerprint("puzzle.txt")


def test_fingerprints_never_change():
    small = Puzzle(2, cages=[Cage("+", 3, [(1, 0), (1, 1)])], left=[None, 2], sums=True)
    text = b"digits 1,2 sums\n0,1 + 3\n0,1 see 2"
    assert fingerprint(small) == sha256(text).hexdigest()[:32]
    ruled = MIXED.replace(parks=1, digits=(), diagonals=True, distinct=True, any_operator=True)
    assert [fingerprint(puzzle) for puzzle in (CALCUDOKU, TOWERS, MIXED, ruled)] == [
        "a2d1ee8b455481b59a73bfe707c8e2f5",
        "10a6a333028d878da9771ba5d76f9a4e",
        "be605ff328171988f41ee8668522d092",
        "516f8eb4e8c9a8ae23818ddff8b2cf4c",
    ]


@needs_kernel
def test_splits_share_no_puzzle_even_where_seeds_overlap():
    def made(seed, count, split):
        return set(map(fingerprint, generate("towers", 3, count=count, seed=seed, split=split)))

    assert made(1, 40, None) & made(2, 10, None)
    train, test = made(1, 40, "train"), made(2, 10, "test")
    assert (len(train), len(test), train & test) == (40, 10, set())
    assert {int(found, 16) % 5 for found in test} == {0}
    with pytest.raises(PuzzleError, match="train or test"):
        generate("towers", split="dev")


@needs_kernel
def test_a_split_resumes_only_as_itself():
    whole = list(generate("towers", 4, count=6, seed=1, split="test", steps=True))
    request = {"count": 6, "seed": 1, "steps": True, "after": whole[:3]}
    assert list(generate("towers", 4, split="test", **request)) == whole[3:]
    for other in (None, "train"):
        with pytest.raises(PuzzleError, match="other options"):
            next(generate("towers", 4, split=other, **request))


@needs_kernel
def test_different_puzzles_get_different_ids():
    requests = [{"level": "easy"}, {"level": "hard"}, {"sums": True}, {"rim": "minimal"}]
    puzzles = [next(generate("towers", 5, seed=1, **request)) for request in requests]
    assert len({puzzle.id for puzzle in puzzles}) == len(set(puzzles)) == 4


@pytest.mark.parametrize("cut", [0, 1, 40])
def test_a_run_that_version_1_began_is_refused_and_left_whole(run, tmp_path, cut):
    file, begun = tmp_path / "set.jsonl", VERSION_1[: len(VERSION_1) - cut]
    file.write_text(begun)
    done = run(*REQUEST, "--count", 5, "-o", file, "--resume")
    assert (done.returncode, file.read_text()) == (2, begun)
    assert "skycage 1.0 began this run" in done.stderr
    assert len(skycage.parse_all(VERSION_1)) == 3


@pytest.mark.parametrize("kind", ["towers", "calcudoku"])
def test_the_splits_share_no_solution(kind):
    train, test = (
        [
            puzzle.meta["solution"]
            for puzzle in skycage.generate(kind, 4, "easy", count, 1, split=split)
        ]
        for split, count in (("train", 200), ("test", 30))
    )
    for solution in test:
        for image in (
            solution,
            solution[::-1],
            [list(line) for line in zip(*solution, strict=True)],
        ):
            assert image not in train
