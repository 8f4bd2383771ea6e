"""The half of a model that declares its variables, and knows them by name."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar, overload

from ..runtime.errors import ModelError, suggestion
from .admission import check_owned
from .arrays import Array
from .codes import CodeVariable, range_of
from .dictionaries import Dictionary, EnumDictionary
from .domain import BOOLEAN, Domain
from .enumerations import Codes, EnumArray, Enumeration, EnumTerm, enumeration_of
from .errors import NoSuchName
from .expressions import Constant, Expr, Variable
from .iterables import list_of
from .limits import check_size
from .numbers import whole
from .operands import flattened
from .places import Place
from .protocols import Whole
from .structure import Structure
from .types import BoolVariable

K = TypeVar("K", bound=Hashable)
Made = TypeVar("Made", bound=Variable)
V = TypeVar("V", bound=Hashable)
#: It makes a variable from its index, its name and its domain.
Kind = Callable[[int, str, Domain], Made]
#: Some of a model's variables: as names, variables, arrays, dictionaries, routes or lists of those.
Over: TypeAlias = str | Expr | Structure | Iterable["Over"]


class Declarations:
    def __init__(self) -> None:
        self.variables: list[Variable] = []
        self.named: dict[str, Expr | Array | Structure] = {}
        self._codes = Codes()

    def int_var(
        self,
        name: str,
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Variable:
        """Declare an integer variable.

        Args:
            name: Its name in solutions.
            lo, hi: Its least and greatest values, both included.
            values: In place of those, a collection of the values that it may take.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> die, coin = model.int_var("die", 1, 6), model.int_var("coin", values=[5, 10])
        >>> count(model)
        12
        """
        return self._single(name, _domain(name, lo, hi, values), Variable)

    def bool_var(self, name: str) -> BoolVariable:
        """Declare a condition that is free to be true or false. In arithmetic it is 1 or 0.

        Args:
            name: Its name in solutions.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(model.bool_var("tea") | model.bool_var("cake"))
        >>> count(model)
        3
        """
        return self._single(name, BOOLEAN, BoolVariable)

    @overload
    def int_array(
        self,
        name: str,
        shape: int,
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Array[Variable]: ...
    @overload
    def int_array(
        self,
        name: str,
        shape: tuple[int, int],
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Array[Array[Variable]]: ...
    @overload
    def int_array(
        self,
        name: str,
        shape: Whole | Sequence[Whole],
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Array: ...
    def int_array(
        self,
        name: str,
        shape: Whole | Sequence[Whole],
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Array:
        """Declare an array of integer variables, which is indexed and combined as NumPy's are.

        Args:
            name: Its name in solutions.
            shape: Its length, or a tuple with its length along each axis.
            lo, hi: The least and greatest values of each variable, both included.
            values: In place of those, a collection of the values that each may take.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> grid = model.int_array("grid", (2, 2), 1, 2)
        >>> model.add(grid[0] < grid[1])
        >>> solve(model).solution["grid"]
        [[1, 1], [2, 2]]
        """
        sizes = _shape(name, shape)
        domain = _domain(name, lo, hi, values) if all(sizes) else BOOLEAN
        return self._array(name, sizes, domain, Variable)

    @overload
    def bool_array(self, name: str, shape: int) -> Array[BoolVariable]: ...
    @overload
    def bool_array(self, name: str, shape: tuple[int, int]) -> Array[Array[BoolVariable]]: ...
    @overload
    def bool_array(self, name: str, shape: Whole | Sequence[Whole]) -> Array: ...
    def bool_array(self, name: str, shape: Whole | Sequence[Whole]) -> Array:
        """Declare an array of conditions, each free to be true or false.

        Args:
            name: Its name in solutions.
            shape: Its length, or a tuple with its length along each axis.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(sum(model.bool_array("chosen", 5)) == 2)
        >>> count(model)
        10
        """
        return self._array(name, _shape(name, shape), BOOLEAN, BoolVariable)

    def int_dict(
        self,
        name: str,
        keys: Iterable[K],
        lo: Whole | None = None,
        hi: Whole | None = None,
        *,
        values: Iterable[Whole] | None = None,
    ) -> Dictionary[K, Variable]:
        """Declare an integer variable for each key. A solution holds them as a dict.

        If the keys are an undirected graph's `edges`, `d[u, v]` and `d[v, u]` are one variable,
        which a solution lists once. As with any dict, `sum(d)` adds up the keys. Keys that are
        given as a set get the same order in every run.

        Args:
            name: Its name in solutions.
            keys: Anything that a dict's keys may be, such as a graph's nodes or edges.
            lo, hi: The least and greatest values of each variable, both included.
            values: In place of those, a collection of the values that each may take.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> age = model.int_dict("age", ["Ann", "Bo"], 7, 8)
        >>> model.add(age["Ann"] > age["Bo"])
        >>> solve(model).solution[age]
        {'Ann': 8, 'Bo': 7}
        """
        return self._dictionary(name, keys, _domain(name, lo, hi, values), Variable)

    def bool_dict(self, name: str, keys: Iterable[K]) -> Dictionary[K, BoolVariable]:
        """Declare a condition for each key, free to be true or false. A solution holds a dict.

        Args:
            name: Its name in solutions.
            keys: Anything that a dict's keys may be, such as a graph's nodes or edges.

        >>> from unriddle import Model, count
        >>> model = Model()
        >>> model.add(sum(model.bool_dict("topping", ["ham", "egg", "olive"]).values()) == 2)
        >>> count(model)
        3
        """
        return self._dictionary(name, keys, BOOLEAN, BoolVariable)

    def enum_var(self, name: str, values: Iterable[V]) -> EnumTerm[V]:
        """Declare a variable whose values are names. It can be compared with `==` and `!=`.

        - `==` and `!=` compare one with a value, or with another such variable, whose list may
          differ.
        - Arithmetic and `<` are refused, even if the names are numbers. To get a number, look the
          variable up in a dict with `element`, or use it as a key of an `int_dict`. A key may be a
          tuple, as in `element(changeover, (before, after))`, and the dict's values may be names
          too.
        - These take names as they do numbers: `all_different`, `all_different_rows`, `all_equal`,
          `one_of`, `count_of`, `count_distinct`, `cardinality`, `value_precedence`, `table`,
          `regular`, `predicate`, and the bins of `bin_packing`. `element` and `if_then_else` can
          choose among them, if one choice is such a variable.
        - An array of them can be indexed, sliced and compared, and has `.T`, `.flat`, `.flatten()`,
          `.diagonal()` and `.reshape()`.
        - In JSON and pictures, a member of an `Enum` goes by its name. Other solvers print only
          its number.

        Args:
            name: Its name in solutions.
            values: Anything that a dict's keys may be, such as strings; or a Python Enum.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> colour = model.enum_var("colour", ["red", "green"])
        >>> model.add(colour != "red")
        >>> solve(model).solution[colour]
        'green'
        """
        enumeration, domain, kind = self._enumerate(name, values)
        self.named[name] = term = EnumTerm[V](name, self._single(name, domain, kind), enumeration)
        return term

    @overload
    def enum_array(self, name: str, shape: int, values: Iterable[V]) -> EnumArray[EnumTerm[V]]: ...
    @overload
    def enum_array(
        self, name: str, shape: tuple[int, int], values: Iterable[V]
    ) -> EnumArray[EnumArray[EnumTerm[V]]]: ...
    @overload
    def enum_array(
        self, name: str, shape: Whole | Sequence[Whole], values: Iterable[V]
    ) -> EnumArray: ...
    def enum_array(
        self, name: str, shape: Whole | Sequence[Whole], values: Iterable[V]
    ) -> EnumArray:
        """Declare an array of variables whose values are names.

        Args:
            name: Its name in solutions.
            shape: Its length, or a tuple with its length along each axis.
            values: Those that each variable may take, as for `enum_var`.

        >>> from unriddle import Model, all_different, solve
        >>> model = Model()
        >>> queue = model.enum_array("queue", 2, ["Ann", "Bo"])
        >>> model.add(all_different(queue), queue[0] == "Bo")
        >>> solve(model).solution[queue]
        ['Bo', 'Ann']
        """
        sizes, (enumeration, domain, kind) = _shape(name, shape), self._enumerate(name, values)
        codes = self._array(name, sizes, domain, kind)
        self.named[name] = array = EnumArray[Any](name, codes, enumeration)
        return array

    def enum_dict(
        self, name: str, keys: Iterable[K], values: Iterable[V]
    ) -> Dictionary[K, EnumTerm[V]]:
        """Declare for each key a variable whose values are names. A solution holds a dict.

        Args:
            name: Its name in solutions.
            keys: Anything that a dict's keys may be, such as a graph's nodes or edges.
            values: Those that each variable may take, as for `enum_var`.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> pet = model.enum_dict("pet", ["Ann", "Bo"], ["cat", "dog"])
        >>> model.add(pet["Ann"] == "dog", pet["Bo"] != pet["Ann"])
        >>> solve(model).solution[pet]
        {'Ann': 'dog', 'Bo': 'cat'}
        """
        enumeration, domain, _ = self._enumerate(name, values)
        dictionary = EnumDictionary[K, V](name, keys, enumeration)
        self._declare(dictionary, [domain] * len(dictionary))
        return dictionary

    def __getitem__(self, name: str) -> Any:
        """The variable, array, dictionary or route of this name."""
        if name not in self.named:
            raise NoSuchName(f"nothing is named {name!r}. {suggestion(str(name), self.named)}")
        return self.named[name]

    @property
    def structures(self) -> list[Structure]:
        return [thing for thing in self.named.values() if isinstance(thing, Structure)]

    @property
    def routes(self) -> list[Structure]:
        return [structure for structure in self.structures if structure.kind == "route"]

    def variables_of(self, things: Over, place: str) -> list[Variable]:
        """The variables in something, each once.

        Args:
            things: Any mixture of variables, arrays, routes and their names.
            place: What wanted them, for the message if one is something else.

        >>> from unriddle import Model
        >>> model = Model()
        >>> x = model.int_array("x", 2, 1, 6)
        >>> model.variables_of([x[1], "x"], "my function")
        [x[1], x[0]]
        """
        found: dict[int, Variable] = {}
        named = [self[thing] if isinstance(thing, str) else thing for thing in flattened([things])]
        projected = (t.projection(named) if isinstance(t, Structure) else t for t in named)
        are_variables = all(map(isinstance, named, itertools.repeat(Variable)))  # Far quicker.
        for thing in named if are_variables else flattened(projected):
            if isinstance(thing, Constant):
                continue
            if not isinstance(thing, Variable):
                raise ModelError(
                    f"{place} takes variables, arrays and routes, not {thing!r}: "
                    "declare a variable and make it equal to that"
                )
            self.check_owns(thing)
            found[thing.index] = thing
        return list(found.values())

    def check_owns(self, variable: Variable) -> None:
        check_owned(variable, self.variables)

    def _described(self) -> list[str]:
        """A line for each name."""
        lines, shown = [], set[int]()
        for name, thing in self.named.items():
            if isinstance(thing, Structure):
                variables, text = thing.variables, thing.described()
            else:
                variables = [x for x in Array.of(thing).items if isinstance(x, Variable)]
                size = [thing.described()] if isinstance(thing, Array) else []
                ranges = {range_of(x) for x in {id(x.domain): x for x in variables}.values()}
                text = " ".join([*size, *(ranges if len(ranges) == 1 else [])]) or repr(thing)
            lines.append(f"{name}: {text}")
            shown.update(variable.index for variable in variables)
        return lines + [f"{v.name}: {range_of(v)}" for v in self.variables if v.index not in shown]

    def _declare(self, structure: Structure, domains: Sequence[Domain]) -> None:
        """Name a structure, and give it a hidden variable for each domain."""
        self._claim(structure.name, len(domains))
        structure.variables = [
            structure.new_variable(place, len(self.variables) + place, domain)
            for place, domain in enumerate(domains)
        ]
        self.variables += structure.variables
        self.named[structure.name] = structure

    def hidden_var(self, name: str, domain: Domain, *, boolean: bool = False) -> Variable:
        """A variable that solutions do not list. For readers of other tools' models."""
        check_size(variables=len(self.variables) + 1)
        self.variables.append(
            (BoolVariable if boolean else Variable)(len(self.variables), name, domain)
        )
        return self.variables[-1]

    def _enumerate(
        self, name: str, values: Iterable[Hashable]
    ) -> tuple[Enumeration, Domain, Kind[Variable]]:
        self._claim(name, 0)
        enumeration = enumeration_of(name, values, self._codes)
        names = enumeration.names
        return enumeration, Domain.of(names), partial(CodeVariable, names=names)

    def _single(self, name: str, domain: Domain, kind: Kind[Made]) -> Made:
        self._claim(name, 1)
        self.named[name] = variable = kind(len(self.variables), name, domain)
        self.variables.append(variable)
        return variable

    def _array(
        self, name: str, shape: tuple[int, ...], domain: Domain, kind: Kind[Variable]
    ) -> Array:
        self._claim(name, math.prod(size or 1 for size in shape))
        places = itertools.product(*([str(i) for i in range(size)] for size in shape))
        variables = [
            kind(index, f"{name}[{', '.join(place)}]", domain)
            for index, place in enumerate(places, len(self.variables))
        ]
        self.variables += variables
        self.named[name] = array = Array(variables, shape)
        return array

    def _dictionary(
        self, name: str, keys: Iterable[K], domain: Domain, kind: type[Made]
    ) -> Dictionary[K, Made]:
        dictionary = Dictionary[K, Made](name, keys, kind)
        self._declare(dictionary, [domain] * len(dictionary))
        return dictionary

    def _claim(self, name: str, count: int) -> None:
        if not isinstance(name, str) or not name:
            raise ModelError(f'a name comes first, as in int_var("x", 0, 9), and not {name!r}')
        if name in self.named:
            raise ModelError(
                f"the name {name!r} is taken: choose another name=, or declare an array"
            )
        check_size(variables=len(self.variables) + count)


def as_domain(values: Any, role: str) -> Domain:
    if isinstance(values, Domain):
        return values
    if isinstance(values, range) and values.step == 1:
        return Domain.between(values.start, values.stop - 1)
    if isinstance(values, Expr) or not isinstance(values, Iterable):
        raise ModelError(f"{role} is a collection of integers, such as [1, 3, 5]")
    if isinstance(values, range):
        check_size(terms=abs(values.stop - values.start) // abs(values.step))
    return Domain.of(whole(value, role) for value in flattened(list_of(values)))


def _domain(
    name: str, lo: Whole | None, hi: Whole | None, values: Iterable[Whole] | None
) -> Domain:
    if values is not None and lo is None and hi is None:
        domain = as_domain(values, f"values= of {name}")
    elif values is None and lo is not None and hi is not None:
        domain = Domain.between(whole(lo, f"lo of {name}"), whole(hi, f"hi of {name}"))
    else:
        raise ModelError(
            f'give {name!r} both bounds, as in int_var("x", 0, 9), or else values=[1, 3, 5]'
        )
    if not domain.size:
        raise ModelError(f"{name} has no possible value: give it lo <= hi, or some values")
    return domain


def _shape(name: str, shape: Whole | Sequence[Whole]) -> tuple[int, ...]:
    if isinstance(shape, Place):
        raise ModelError(
            f"{name} would have items that are off the board, since these cells are not squares: "
            f"declare a dictionary, as in model.int_dict({name!r}, grid, lo, hi) or bool_dict"
        )
    sizes = tuple(whole(size, f"the shape of {name}") for size in flattened([shape]))
    if not sizes or min(sizes) < 0:
        raise ModelError(f"the shape of {name} is {shape}: give sizes of 0 or more")
    return sizes
