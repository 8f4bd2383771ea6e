"""Takes each state to the least of its images under a group of symmetries."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from .layout import Layout
from .remappings import Remappings, Tables, all_but, column

#: For each variable that it affects, the variable that this goes to, and the image of each code.
Symmetry = dict[int, tuple[int, list[int]]]


@final
class Orbits:
    """`group` has every element but the identity, and so may be empty."""

    def __init__(self, layout: Layout, group: list[Symmetry]) -> None:
        self.width: i64 = layout.width
        self.remappings, fields = Remappings(layout.width, Tables(True)), layout.fields
        starts = []
        for symmetry in group:
            columns = [column(fields[at], fields[to], x) for at, (to, x) in symmetry.items()]
            kept = all_but(layout, list(symmetry))
            starts.append(self.remappings.add(kept, [0] * layout.width, columns))
        self.elements = vec[i64](starts)
        self.original, self.image = vec[i64]([0] * self.width), vec[i64]([0] * self.width)

    def canonicalise(self, rows: vec[i64], count: i64) -> None:
        if not len(self.elements):
            return
        width, original, image = self.width, self.original, self.image
        for number in range(count):
            start = number * width
            for word in range(width):
                original[word] = rows[start + word]
            for element in self.elements:
                self.remappings.apply(element, original, 0, image, 0)
                if width == 1:  # With no branch to guess.
                    rows[start] = min(rows[start], image[0])
                elif self._excess(rows, start) > 0:
                    for word in range(width):
                        rows[start + word] = image[word]

    def size(self, rows: vec[i64], number: i64) -> i64:
        """How many states are images of this one."""
        fixing: i64 = 1
        for element in self.elements:
            self.remappings.apply(element, rows, number * self.width, self.image, 0)
            fixing += i64(self._excess(rows, number * self.width) == 0)
        return (len(self.elements) + 1) // fixing

    def images(self, rows: vec[i64], number: i64) -> list[vec[i64]]:
        """One for each element, the identity first."""
        images = [rows[number * self.width : (number + 1) * self.width]]
        for element in self.elements:
            self.remappings.apply(element, images[0], 0, self.image, 0)
            images.append(self.image[:])
        return images

    def _excess(self, rows: vec[i64], start: i64) -> i64:
        """Whether the row comes before `image` or after it, as -1, 0 or 1."""
        for word in range(self.width):
            if rows[start + word] != self.image[word]:
                return 1 if rows[start + word] > self.image[word] else -1
        return 0
