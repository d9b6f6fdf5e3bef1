"""What to say of code that Python cannot read. The rows are like those of common_errors.py."""

SYNTAX_ERRORS = [
    (
        r"^(Indentation|Tab)Error: expected an indented",
        "",
        "After a line that ends in `:`, the next must start four spaces further in.",
    ),
    (
        r"^(Indentation|Tab)Error",
        "",
        "This line does not line up with the others in its block, so check the spaces before it.",
    ),
    (
        r"^SyntaxError: leading zeros",
        "",
        "A whole number cannot start with 0, and a decimal needs a point, not a comma: `2.05`.",
    ),
    (
        r"^SyntaxError: positional argument follows keyword.*\n.*?(\w+ *= *-?\d+), ?(\d+) *[,)]",
        "",
        r"A comma makes two separate values. For a decimal, use a point: `\1.\2`.",
    ),
    (r"^SyntaxError: unmatched '(.)'", "", r"This `\1` closes a bracket that was never opened."),
    (
        r"^SyntaxError: closing parenthesis '(.)' does not match opening parenthesis '(.)'",
        "",
        r"This `\1` cannot close the `\2` before it, so a bracket is missing or of the wrong kind.",
    ),
    (
        r"^SyntaxError: (cannot assign to|.* is an illegal expression for augmented)",
        "",
        "The left of `=` must be a name, and the sum goes on the right: `speed = 2 * x`. "
        "To ask whether two things are equal, write `==`.",
    ),
    (
        r"^SyntaxError: expected 'else' after",
        "",
        "An `if` in the middle of a line needs an `else`: `a if test else b`.",
    ),
    (
        r"^SyntaxError: (invalid syntax|'els?i?[fe]' block).*\n *(else|elif)\b.*: *$",
        "",
        r"`\2` must line up with its `if`, and every line between them must be further in.",
    ),
    (r"^SyntaxError: expected ':'", "", "Python expected a `:` where it points."),
    (r"^SyntaxError: .*never closed", "", "A bracket that opens on this line is never closed."),
    (
        r"^SyntaxError: .*Perhaps you forgot a comma",
        "",
        "Inside these brackets, a sign or a comma is missing, or else a closing bracket is.",
    ),
    (r"^SyntaxError: unterminated", "", "Text that starts on this line has no closing quote."),
    (
        r"^SyntaxError: 'return' outside",
        "",
        "`return` must be inside a function, so it needs spaces before it.",
    ),
    (
        r"^SyntaxError: invalid character",
        "",
        "Python does not know that character, so type it afresh with plain `*`, `-` or quotes.",
    ),
    (
        r"^SyntaxError: invalid decimal",
        "",
        "A number runs straight into a letter. To multiply, put a `*` between every two parts, "
        "as in `2 * a * b`. If it is a unit, leave it out.",
    ),
    (r"^SyntaxError", "", "Python cannot read this line, or the end of the line before it."),
]
