"""Many ways in which people and programs write a puzzle down, as functions of the puzzle."""

import json
from string import ascii_uppercase

from skycage.formats.typed.bordered_grid import square
from skycage.model import SIDES
from skycage.render.scene import Scene
from skycage.render.terminal import as_text

WORDS = {"+": "add", "-": "sub", "*": "mult", "/": "div", "=": "const"}
NOUNS = {"+": "Sum", "-": "Difference", "*": "Product", "/": "Quotient", "=": "Given"}


def listed(entry, cell, glue=" ", head="", between="\n", tail=""):
    """A cage list. `entry` and `cell` are templates, and `head` comes before the entries."""

    def write(puzzle):
        n, entries = puzzle.size, []
        for serial, cage in enumerate(puzzle.cages, 1):
            cells = glue.join(
                cell.format(r=r, c=c, R=r + 1, C=c + 1, i=r * n + c, I=r * n + c + 1)
                for r, c in cage.cells
            )
            parts = {"t": cage.target, "op": cage.op, "sign": cage.op.strip("="), "cells": cells}
            parts |= {"word": WORDS[cage.op], "noun": NOUNS[cage.op], "count": len(cage.cells)}
            entries.append(entry.format(serial=serial, label=label_of(serial - 1), **parts))
        return head.format(n=n, count=len(entries)) + between.join(entries) + tail + "\n"

    return write


def label_of(index):
    return (ascii_uppercase + ascii_uppercase.lower())[index]


def labelled(clue, row="{}", glue=" ", head="", middle="", label=label_of, between="\n"):
    """A grid of labels, and then a clue for each."""

    def write(puzzle):
        labels = {cage: str(label(index)) for index, cage in enumerate(puzzle.cages)}
        owners, span = puzzle.cage_of(), range(puzzle.size)
        rows = [row.format(glue.join(labels[owners[r, c]] for c in span)) for r in span]
        clues = [
            clue.format(
                label=name,
                t=c.target,
                op=c.op,
                sign=c.op.strip("="),
                word=WORDS[c.op].replace("const", ""),
            )
            for c, name in labels.items()
        ]
        top = head.format(n=puzzle.size, count=len(clues))
        return top + "\n".join(rows) + f"\n{middle}" + between.join(clues) + "\n"

    return write


def with_clues_inside(cell, glue):
    def write(puzzle):
        owners, span = puzzle.cage_of(), range(puzzle.size)

        def text(r, c):
            cage = owners[r, c]
            label = f"r{puzzle.cages.index(cage) + 1}"
            return cell.format(label, cage.label) if cage.cells[0] == (r, c) else label

        return "".join(glue.join(text(r, c) for c in span) + "\n" for r in span)

    return write


def with_digits(puzzle):
    """A letter grid with a digit in place of a cage of one cell, if there are few of those."""
    few = [cage for cage in puzzle.cages if len(cage.cells) == 1][:2]
    labels = {c: str(c.target) if c in few else label_of(n) for n, c in enumerate(puzzle.cages)}
    owners, span = puzzle.cage_of(), range(puzzle.size)
    rows = ["".join(labels[owners[r, c]] for c in span) for r in span]
    return "\n".join([*rows, "", *(f"{labels[c]} {c.label}" for c in labels if c not in few), ""])


def walled(joint="+", floor="-", wall="|", height=1, place="{:<6}"):
    """A drawing that has lines only where there are walls."""

    def write(puzzle):
        owners, span = puzzle.cage_of(), range(puzzle.size)
        clues = {cage.cells[0]: cage.label for cage in puzzle.cages}
        lines = [joint + (floor * 6 + joint) * puzzle.size]
        for r in span:
            walls = [" " if owners[r, c] is owners.get((r, c + 1)) else wall for c in span]
            lines.append(
                wall + "".join(place.format(clues.get((r, c), "")) + walls[c] for c in span)
            )
            lines += [wall + "".join(" " * 6 + walls[c] for c in span)] * (height - 1)
            floors = [" " if owners[r, c] is owners.get((r + 1, c)) else floor for c in span]
            lines.append(joint + "".join(mark * 6 + joint for mark in floors))
        return "\n".join(lines) + "\n"

    return write


def as_object(cage_object, dump=json.dumps, size_key="size"):
    def write(puzzle):
        cages = [cage_object(cage, puzzle.size) for cage in puzzle.cages]
        return dump({size_key: puzzle.size, "cages": cages} if size_key else cages) + "\n"

    return write


def terminal(puzzle):
    return as_text(Scene(puzzle))


CALCUDOKU_DIALECTS = {
    "indices from 1": listed("{t}{sign} {cells}", "{I}", ","),
    "indices from 0": listed("{t}{sign} {cells}", "{i}", head="{n}\n"),
    "indices, sign first": listed("{op} {t} {cells}", "{i}"),
    "indices, target last": listed("{cells} {op} {t}", "{I}"),
    "indices between hashes": listed("{t}#{cells}#{op}", "{i}", "-", "{n}\n"),
    "indices in brackets": listed("({t}, '{op}', [{cells}])", "{i}", ", "),
    "indices as CSV": listed("{t},{op},{cells}", "{I}", ",", "target,op,cells\n"),
    "bare pairs": listed("{t}{sign} {cells}", "{R},{C}", head="{n}\n"),
    "spaced pairs": listed("{op} {t} {cells}", "{r} {c}", head="{n} {count}\n"),
    "counted pairs": listed("{op} {t} {count} {cells}", "{R} {C}", head="{n}\n{count}\n"),
    "two digits": listed("{t}{op}{cells}", "{r}{c}", ".", "KenKen\n"),
    "pairs between semicolons": listed("{t};{op};{cells}", "{r},{c}", ";"),
    "cells first": listed("{cells}:{t}{sign}", "({R},{C})", ""),
    "cells equal clue": listed("{cells} = {t}{sign}", "r{R}c{C}", ", "),
    "arrows": listed("{cells} -> {t}{sign}", "({r}, {c})", ", "),
    "tuples and words": listed("[{cells}] {word} {t}", "({r},{c})", ",", "{n}\n"),
    "nouns": listed("{noun} of {cells} is {t}", "R{R}C{C}", " and "),
    "numbered": listed("{serial}. {t}{sign} {cells}", "({R},{C})"),
    "named": listed("Cage {serial}: cells {cells}, target {t}, operation {op}", "({R}, {C})", ", "),
    "lettered": listed("{label}: {t}{sign} {cells}", "({R},{C})"),
    "bullets": listed("- {t}{sign}: {cells}", "({R},{C})", ", ", "Cages:\n"),
    "prolog": listed("  {op}({t}, [{cells}])", "[{R}|{C}]", ", ", "k({n}, [\n", ",\n", "\n])."),
    "prolog in a line": listed("{op}({t}, [{cells}])", "{R}-{C}", ",", "k({n}, [", ", ", "])."),
    "prolog with its size apart": listed(
        "{op}({t}, [{cells}])", "[{R}|{C}]", ",", "k(\n {n},\n [\n", ",\n", "\n ]\n)."
    ),
    "prolog facts": listed("cage({t}, {word}, [{cells}]).", "({R},{C})", ","),
    "python": listed("  ({t}, '{op}', [{cells}]),", "({r}, {c})", ", ", "cages = [\n", tail="\n]"),
    "python in a line": listed("(({cells},), '{op}', {t})", "({R}, {C})", ", ", "p = [", ", ", "]"),
    "json arrays": listed('[{t}, "{op}", [{cells}]]', "[{r}, {c}]", ", ", "[", ", ", "]"),
    "calls": listed("puzzle.append(Cage(Op.{word}, {t}, [{cells}]))", "({r}, {c})", ", "),
    "one line": listed("{t}{sign} {cells}", "r{R}c{C}", between="; "),
    "markdown list": listed(
        "| {t} | {op} | {cells} |", "r{R}c{C}", ", ", "| Target | Op | Cells |\n|---|---|---|\n"
    ),
    "numbered grid": labelled("{label} {op} {t}", head="{n} {count}\n", label=int),
    "numbered from 1": labelled("{label}: {t}{sign}", label=lambda n: n + 1, middle="\n"),
    "numbered with bare clues": labelled("{t}{sign}", head="{n}\n", label=int, between=" "),
    "labels and words": labelled("{label} {word} {t}", glue=""),
    "labels in sentences": labelled("Cage {label}: {t} {word}", middle="\nCages:\n"),
    "labels after clues": labelled("{t}{sign} {label}"),
    "labels in brackets": labelled("{label} = ({t}, '{sign}')", "['{}'],", "', '"),
    "labels in markdown": labelled("{label} = {t}{sign}", "| {} |", " | ", middle="\n"),
    "digits among labels": with_digits,
    "clues inside": with_clues_inside("{}.{}", ","),
    "clues inside brackets": with_clues_inside("{}({})", " "),
    "plus drawing": walled(),
    "tall drawing": walled(height=2, place="{:^6}"),
    "double lines": walled(floor="=", wall="‖"),
    "light lines": walled("┼", "─", "│"),
    "terminal": terminal,
    "json, other keys": as_object(
        lambda c, n: {"operation": WORDS[c.op], "value": c.target, "cells": c.cells}, size_key="n"
    ),
    "json from 1": as_object(
        lambda c, n: {"op": c.op, "target": c.target, "cells": [[r + 1, k + 1] for r, k in c.cells]}
    ),
    "json, x and y": as_object(
        lambda c, n: {"clue": c.label, "cells": [{"x": k, "y": r} for r, k in c.cells]}
    ),
    "json, only cages": as_object(
        lambda c, n: {"op": c.op, "target": c.target, "cells": [r * n + k for r, k in c.cells]},
        size_key="",
    ),
    "python dict": as_object(
        lambda c, n: {"op": c.op, "target": c.target, "cells": c.cells},
        lambda value: f"puzzle = {value}",
    ),
}


def clues_of(puzzle, side, empty="0"):
    return [str(clue or empty) for clue in getattr(puzzle, side) or [None] * puzzle.size]


def sides(line, names="top bottom left right", glue=" ", empty="0", between="\n", around="{}\n"):
    def write(puzzle):
        values = [glue.join(clues_of(puzzle, side, empty)) for side in SIDES]
        return around.format(between.join(map(line.format, names.split(), values)))

    return write


def bordered(row="{}", glue=" ", empty=".", rim_empty=None, cell="{}", second=""):
    def write(puzzle):
        rows, ends = square(puzzle, empty), (0, puzzle.size + 1)
        texts = [
            [
                rim_empty if item == empty and rim_empty and (r in ends or c in ends) else item
                for c, item in enumerate(items)
            ]
            for r, items in enumerate(rows)
        ]
        lines = [row.format(glue.join(map(cell.format, items))) + "\n" for items in texts]
        return lines[0] + second * (puzzle.size + 2) + "|\n" * bool(second) + "".join(lines[1:])

    return write


def boxed(inner_lines=True, clue=" {} "):
    def write(puzzle):
        top, *rows, bottom = square(puzzle, " ")
        joint, wall, filler = ("+", "|", " ") if inner_lines else ("-", " ", ".")
        border = "    +" + joint.join(["---"] * puzzle.size) + "+"

        def rim(text):
            return clue.format(text) if text.strip() else "   "

        lines = ["     " + " ".join(map(rim, top[1:-1])), border]
        for left, *cells, right in rows:
            inside = wall.join(f" {cell.strip() or filler} " for cell in cells)
            lines += [f"{rim(left)} |{inside}| {rim(right)}", *[border] * inner_lines]
        lines += [*[border] * (not inner_lines), "     " + " ".join(map(rim, bottom[1:-1]))]
        return "\n".join(lines) + "\n"

    return write


def rim_inside_boxes(puzzle):
    border = "+---" * (puzzle.size + 2) + "+\n"
    return border + "".join(f"| {' | '.join(row)} |\n{border}" for row in square(puzzle, " "))


def flat(template, glue=" ", clockwise=False):
    def write(puzzle):
        top, bottom, left, right = (clues_of(puzzle, side) for side in SIDES)
        clues = (
            top + right + bottom[::-1] + left[::-1] if clockwise else top + bottom + left + right
        )
        return template.format(glue.join(clues)) + "\n"

    return write


# These have a place for givens.
GRID_DIALECTS = {
    "x for nothing": bordered(glue="\t", empty="X", rim_empty=" "),
    "stars": bordered(glue="", empty="*"),
    "question marks": bordered(empty="?"),
    "squares": bordered(empty="□", rim_empty="0"),
    "blank for no clue": bordered(rim_empty=" "),
    "wide and blank": bordered(glue="   ", empty="_", rim_empty=" "),
    "only spaces": bordered(glue="  ", empty=" "),
    "markdown": bordered("| {} |", " | ", " ", second="|:-:"),
    "minus one": bordered(empty="-1"),
    "bars": bordered(glue=" | "),
    "brackets": bordered(cell="[{}]", empty=" ", glue=""),
    "nested lists": bordered("[{}],", ", ", "0"),
    "boxes": boxed(),
    "boxes and brackets": boxed(clue="[{}]"),
    "frame": boxed(inner_lines=False),
    "rim inside boxes": rim_inside_boxes,
    "terminal": terminal,
}
RIM_DIALECTS = {
    "up and down": sides("{}: {}", "up down left right"),
    "compass": sides("{} = [{}]", "north south west east", ", "),
    "rush01's names": sides("{}: {}", "colup coldown rowleft rowright", glue=""),
    "initials": sides("{}: {}", "N S W E"),
    "sentences": sides("Clues from the {} side: {}", glue=", ", empty="-"),
    "bullets": sides("- **{}**: {}", "Top Bottom Left Right", empty="_"),
    "java": sides("int[] {}Clues = new int[]{{{}}};", glue=", "),
    "c": sides("int {}[25] = {{{}}};", glue=","),
    "python": sides("{}_clues = [{}]", glue=", ", empty="None"),
    "prolog": sides("{}([{}]).", glue=",", empty="_"),
    "one line": sides("{}: {}", between="; "),
    "clues below": sides("{}:\n{}"),
    "spreadsheet": sides("{},{}", glue=","),
    "json with zeros": sides('"{}": [{}]', glue=", ", between=", ", around="{{{}}}\n"),
    "json, wrapped": sides(
        '"{}": [{}]',
        "N S W E",
        ",",
        between=",",
        around='{{"type": "skyscrapers", "clues": {{{}}}}}\n',
    ),
    "javascript": sides(
        "  {}: [{}],", glue=", ", empty="null", around="const clues = {{\n{}\n}};\n"
    ),
    "command": flat('$ ./rush-01 "{}" | cat -e'),
    "after a word": flat("Input: {}"),
    "json list": flat('{{"clues": [{}]}}', ", ", clockwise=True),
    "c#": flat("var clues = new[]{{ {} }};", ", ", clockwise=True),
    "call": flat("solve_puzzle(({}))", ", ", clockwise=True),
    "c array": flat("static int clues[16] = {{{}}};", ", ", clockwise=True),
}
