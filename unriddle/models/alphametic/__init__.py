import math
import operator
from collections.abc import Mapping
from typing import Any

from unriddle import Model, ModelError, Solution, all_different, fraction, number, puzzle
from unriddle.models.alphametic.equations import (
    Chain,
    Token,
    parse_equations,
    read_equations,
    words_of,
)
from unriddle.pictures import Picture, Text, WorkedSum

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.truediv}


def draw(solution: Solution, text: str, base: int) -> Picture:
    def spell(word: str) -> str:
        digits = [solution[letter] for letter in word]
        return "".join(DIGITS[d] for d in digits) if base <= 36 else ":".join(map(str, digits))

    equations = parse_equations(text)
    answer = "\n".join(equation.spelt(spell) for equation in equations)
    tokens = equations[0].tokens
    signs = [token.kind for token in tokens[1::2]]
    in_columns = set(signs[:-1]) in ({"+"}, {"-"}, {"+", "-"}, {"×"}) and signs[-1] == "="
    if len(equations) > 1 or not in_columns or any(t.kind in "()+-" for t in tokens[::2]):
        return Text("\n".join(equation.spelt(str) for equation in equations) + "\n\n" + answer)
    terms = [(text, spell(text) if kind == "word" else text) for kind, text in tokens[::2]]
    rows = [(sign, *term) for sign, term in zip(["", *signs[:-1], ""], terms, strict=True)]
    return WorkedSum(rows, caption=answer)


@puzzle(read=read_equations, draw=draw)
def alphametic(text: str, base: int = 10, leading_zeros: bool = False) -> Model:
    """Give each letter a different digit so that the equations hold.

    Args:
        text: One or more equations in words, such as "SEND + MORE = MONEY".
        base: The base in which the words are numbers.
        leading_zeros: Whether a word of several letters may start with 0.

    The text follows these rules:

    - An equation may use `=` or `==`, the operators `+ - * × x / ^`, parentheses, and whole numbers
      in base 10. Separate several equations with `;`, `&&` or new lines.
    - Each Unicode code point in a word is one letter, and case does not matter. Letters may be
      spaced out, as in `S E N D`.
    - A word of two or more letters cannot start with 0, unless you pass `leading_zeros=true`.
    - `/` is exact division, as with fractions: it never rounds. An exponent must be a whole number.
    - A Cyrillic or Greek letter beside a Latin one that looks the same is refused.
    - The text may have up to 200,000 characters and 50 levels of nesting.

    In a file, write one puzzle on each line. A puzzle continues over a line break if an operator
    ends one line or starts the next. You can also write a sum in a column, with a ruled line above
    its total. A word at the top of a column is a title if it is out of line with the rest.

    Several equations are read as a single puzzle, with a warning, if shared words link them all and
    they have no more distinct letters than the base has digits.

    There is a variable for each letter.

    >>> from unriddle import solve
    >>> solve(alphametic("TO + GO = OUT")).solution
    Solution({'T': 2, 'O': 1, 'G': 8, 'U': 0})
    """
    if base < 2:
        raise ModelError(f"base is {base}: give a base of 2 or more")
    equations = parse_equations(text)
    words = words_of(equations)
    model = Model()
    digit = {letter: model.int_var(letter, 0, base - 1) for letter in dict.fromkeys("".join(words))}
    model.add(len(digit) <= base)
    model.add(all_different(digit.values()), name="the letters differ")
    if not leading_zeros:
        model.add((digit[word[0]] != 0 for word in words if len(word) > 1), name="no leading zero")
    numbers = {word: number([digit[letter] for letter in word], base) for word in words}
    for equation in equations:
        first, *others = (value(side, numbers, model) for side in equation.sides)
        model.add([first == side for side in others], label=equation.spelt(str))
    return model


def value(tree: Chain | Token, numbers: Mapping[str, Any], model: Model) -> Any:
    if isinstance(tree, Token):
        return fraction(numbers[tree.text] if tree.kind == "word" else int(tree.text))
    result = fraction(0)
    for sign, operand in tree.links:
        other = value(operand, numbers, model)
        if sign == "^":
            model.add(other == (exponent := math.floor(other)))
            result **= exponent
        else:
            result = OPERATIONS[sign](result, other) if sign else other
    return result
