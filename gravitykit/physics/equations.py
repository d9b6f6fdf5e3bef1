"""Simultaneous equations, solved as at school: eliminate one unknown at a time, then work back."""


class Equations:
    """Equations whose table of numbers is symmetric and mostly zeros.

    Each row gives only its own column and those after it, and leaves out the zeros.

    >>> equations = Equations([{0: 2, 1: 1}, {1: 3}])  # 2a + b and a + 3b
    >>> equations.solve([5, 10])
    [1.0, 3.0]
    >>> equations.drop(1, [1.0, 3.0])  # with b = 0, and only 2a + b = 5 to meet
    [2.5, 0.0]
    """

    def __init__(self, rows: list[dict[int, float]]) -> None:
        self.pivots: list[float] = []
        self.factors: list[list[tuple[int, float]]] = []  # how much of a row came off later ones
        self.dropped: list[tuple[int, list[float]]] = []
        smallest = [row[number] * 1e-13 for number, row in enumerate(rows)]  # less is rounding
        for number, row in enumerate(rows):
            pivot = max(row.pop(number), smallest[number])
            entries = sorted(row.items())
            factors = [(later, entry / pivot) for later, entry in entries]
            for place, (later, factor) in enumerate(factors):
                later_row = rows[later]
                for column, entry in entries[place:]:
                    later_row[column] = later_row.get(column, 0.0) - factor * entry
            self.pivots.append(pivot)
            self.factors.append(factors)

    def solve(self, totals: list[float]) -> list[float]:
        """The unknowns that make the equations come to these totals."""
        answers = list(totals)
        for number, factors in enumerate(self.factors):
            if total := answers[number]:
                for later, factor in factors:
                    answers[later] -= factor * total
        for number in reversed(range(len(answers))):
            answer = answers[number] / self.pivots[number]
            for later, factor in self.factors[number]:
                answer -= factor * answers[later]
            answers[number] = answer
        return answers

    def drop(self, number: int, answers: list[float]) -> list[float]:
        """What `answers` become if one more unknown is held at zero, and its equation given up.

        Changing that equation's total changes all the answers in fixed proportions, and upsets no
        other equation. So it is changed by just enough, which is quicker than starting again.
        """
        proportions = self.solve([float(each == number) for each in range(len(answers))])
        for earlier, its_proportions in self.dropped:
            proportions = cancel(proportions, earlier, its_proportions)
        self.dropped.append((number, proportions))
        return cancel(answers, number, proportions)


def cancel(values: list[float], number: int, proportions: list[float]) -> list[float]:
    """Take away as many of `proportions` as make `values[number]` zero."""
    times = values[number] / proportions[number] if proportions[number] else 0.0
    result = [value - times * part for value, part in zip(values, proportions, strict=True)]
    result[number] = 0.0
    return result
