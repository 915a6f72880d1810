"""What the manual asks of a model's tables, for the second checker.

Soundness rests on none of this, since the theorem covers any nonnegative values of a factor.
"""

import re

NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
NEGATIVE_NUMBER = re.compile(r"-0*[1-9].*")
DEEPEST = 101
OPERATIONS = {
    *("add", "mul", "pi", "neg", "abs", "div", "pow", "root", "sqrt", "exp", "log"),
    *("sigmoid", "logit", "erf", "sin", "cos", "atan", "tanh"),
}


def valid_tables(tables, model):
    sizes = {variable["name"]: len(variable["states"]) for variable in model["variables"]}
    return all(valid_table(table, sizes, model["symbols"]) for table in tables)


def valid_table(table, sizes, symbols):
    cells = [tuple(row[:-1]) for row in table["rows"]]
    return (
        all(name in sizes for name in table["scope"])
        and all(is_cell(cell, [sizes[name] for name in table["scope"]]) for cell in cells)
        and len(set(cells)) == len(cells)
        and all(is_entry(row[-1], symbols) for row in [*table["rows"], [table["default"]]])
    )


def is_cell(cell, sizes):
    return len(cell) == len(sizes) and all(
        type(position) is int and position < size
        for position, size in zip(cell, sizes, strict=True)
    )


def is_entry(term, symbols):
    return is_plain(term, symbols) and not (isinstance(term, str) and NEGATIVE_NUMBER.match(term))


def is_plain(term, symbols, depth=1):
    """Whether a term holds only numbers, declared symbols, and the operations of an entry."""
    match term:
        case str():
            return bool(NUMBER.fullmatch(term))
        case ["symbol", name]:
            return name in symbols
        case [operation, *operands]:
            allowed = operation in OPERATIONS and depth <= DEEPEST
            return allowed and all(is_plain(each, symbols, depth + 1) for each in operands)
    return False
