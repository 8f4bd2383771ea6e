"""Models on which the fuzzer once found a fault, as `formats.python.write_python` spells them.

Each function fills a model, and returns any variables to project on. `solutions` is how many
solutions, or optimal ones, plain Python finds by brute force.
"""

# ruff: noqa: SIM300 (the order of operands is part of each model)
from unriddle import (
    all_different,
    all_equal,
    all_of,
    any_of,
    bit_xor,
    cardinality,
    circuit,
    count_of,
    cumulative,
    element,
    if_then_else,
    inverse,
    lex_leq,
    maximum,
    minimum,
    no_overlap,
    number,
    one_of,
    predicate,
)

CASES = {}


def case(solutions):
    return lambda fill: CASES.setdefault(fill.__name__, (fill, solutions))


def thirds(*xs):
    return sum(place * x for place, x in enumerate(xs, 1)) % 3 != 1


@case(solutions=24)
def model_1(model):
    x0 = model.int_var("x0", 0, 1)
    model.int_var("x1", values=[-4, -2])
    model.int_var("x2", 1, 6)
    model.add(cumulative([x0], [0], [3], x0))


@case(solutions=0)
def model_2(model):
    x0 = model.int_var("x0", 0, 5)
    model.add(inverse([x0, 0], [x0, x0]))
    return []


@case(solutions=3)
def model_3(model):
    x0 = model.int_var("x0", 0, 4)
    x1 = model.int_var("x1", 0, 4)
    e3 = number([5]) ** 3
    e4 = abs(x1)
    model.add(any_of([(~(x0 <= e3)), (x0 == x1)]))
    model.add(cumulative([e4, e3, (e4 % (-2))], [2, 0, 0], [2, 3, 2], x1))


@case(solutions=16)
def model_4(model):
    model.int_var("x0", 0, 3)
    x1 = model.int_var("x1", values=[-3, 0, 2, 805306365])
    x2 = model.int_var("x2", -4, 0)
    e4 = maximum([x1])
    e5 = x1 <= e4
    e6 = (minimum([e4, (-3), e5, x1]) + -1 * (x1 <= x2)) // ((x1 // x2) + (x2 * x1))
    model.add((-1 * e5) == e6)
    return [x2, x1]


@case(solutions=2)
def model_5(model):
    x0 = model.int_var("x0", -2, 1)
    x1 = model.int_var("x1", values=[-70368744177664, -2])
    x2 = model.int_var("x2", 0, 4)
    e4 = x2 <= (-1)
    model.add((-35184372088834 * x0) != maximum([x0, x2]))
    model.add(all_different([element([x1, x2], x2), x0, (x2 // x0), e4, (-17592186044418 * x0)]))
    model.add(lex_leq([x1, x2, element([x1, x0], (x2 + -1 * e4))], [x2, x0]))


@case(solutions=1)
def model_6(model):
    x0 = model.int_var("x0", 0, 3)
    e2 = -4294967295 * x0
    e3 = ((x0 % x0) // x0) + ((x0 + x0 + 2) // (x0)) + count_of([(x0 // x0), e2], (x0 % e2))
    e4 = count_of([if_then_else((x0 <= x0), x0, x0), (x0)], x0)
    model.add(e3 < (9007199254740997 * e4))
    model.add(all_of([any_of([(~(x0 <= x0)), (e4 <= x0)]), ((x0 == 2147483649) == (x0 < x0))]))
    model.add(all_different([maximum([e3, x0, x0, x0]), (x0 + x0), (x0**x0), (x0 != x0)]))
    model.add(x0 < ((x0 + 2147483647) // if_then_else((x0 <= x0), x0, x0)))


@case(solutions=0)
def model_7(model):
    x0 = model.int_var("x0", 0, 3)
    x1 = model.int_var("x1", 0, 3)
    e3 = element([x0, x1, x1, x1], x0)
    e4 = x1 + -1
    model.add(e3 == e4)
    model.add(lex_leq([e4, e4, x1, x0], [e3, x0, e3, 2, x1]))
    model.add(any_of([((-1 * x0) == (2 * x1)), circuit([])]))


@case(solutions=24)
def model_8(model):
    x0 = model.int_var("x0", -4, 1)
    x1 = model.int_var("x1", 13835058055282163712, 13835058055282163712)
    model.int_var("x2", 0, 5)
    x3 = model.int_var("x3", 0, 1)
    x4 = model.int_var("x4", values=[-2, 2, 6, 2305843009213693952])
    x5 = model.int_var("x5", -1, -1)
    model.add(one_of(((4611686018427387903 * x0) % ((x4) ** 4)), [0, 3]))
    model.minimize(x0)
    return [x1, x0, x5, x3]


@case(solutions=0)
def model_9(model):
    x0 = model.int_var("x0", -2, 0)
    e2 = cardinality([x0, x0, x0], {1: x0, 2: x0}) == lex_leq([], [(-3), x0])
    e3 = abs(x0)
    e4 = if_then_else(
        all_different([(x0 + 5), (x0**x0), (3 * x0), (2 * x0)]),
        (1000 * 3 + 100 * x0 + 10 * x0 + x0),
        e3,
    )
    e5 = count_of([element([x0, x0, x0], x0), maximum([x0, x0, x0, x0]), x0], x0)
    e6 = count_of([(-3), x0, 3], 0)
    e7 = (-1) // x0
    e8 = if_then_else((x0 <= e3), x0, 0)
    e9 = x0 + 3 * x0
    model.add(all_of([e2, (e4 <= (2 * x0)), (e5 != abs(e6))]))
    model.add(
        predicate(
            thirds,
            (x0 % if_then_else((e6 != (2 < e7)), x0, 0)),
            maximum([(x0 % 2), e8, if_then_else((x0 <= e7), 2, x0)]),
        )
    )
    model.add(
        lex_leq(
            [e9, x0, (minimum([3, x0]) % minimum([x0, 2]))],
            [4, x0, any_of([(~(e9 != e8)), (x0 != 0)]), x0],
        )
    )


@case(solutions=0)
def model_10(model):
    x0 = model.int_var("x0", 0, 2)
    x1 = model.int_var("x1", 0, 5)
    x2 = model.int_var("x2", -1, 0)
    x3 = model.int_var("x3", 1, 2)
    e5 = maximum([x1, x3])
    e6 = 1000 * x0 + 100 * e5 + 10 * x2 + x3
    model.add(cumulative([e5, (x0 + x0), (e6 ** abs(x0))], [x1, x3, x0], [3, 3, 0], x1))
    model.add(element([x3, x1, x0], minimum([number([2])])) == (x2 + -1 * x1))
    model.add((-1 * x3 + -1 * x1 + -1 * x2) < e6)
    model.maximize(abs(number([4])))


@case(solutions=15)
def model_11(model):
    x0 = model.int_var("x0", 0, 5)
    x1 = model.int_var("x1", 0, 5)
    e3 = minimum([x0, x1])
    model.add((x0 <= x0) != (x1 == x0))
    model.add(any_of([(x0 == e3), all_of([(x0 < e3), (x0 == x1)])]))


@case(solutions=2)
def model_12(model):
    x0 = model.int_var("x0", values=[-8796093022206, -3, 8796093022206, 26388279066618])
    x1 = model.int_var("x1", values=[2, 21990232555515])
    e3 = abs(x0)
    e4 = cumulative([x0, x1, x1, e3, x0], [2, 2, 2, 2, 2], [3, 2, 2, 1, 2], 8796093022209)
    model.add(all_different([(-1 * x1 + 8796093022208), e3, (e3 == x1)]))
    model.add(x1 < 4)
    model.add(all_of([all_equal([x1, x1, x1]), e4]))


@case(solutions=4)
def model_13(model):
    x0 = model.int_var("x0", values=[-4, 4, 6])
    x1 = model.int_var("x1", values=[-100, -2])
    model.int_var("x2", 0, 0)
    model.bool_var("x3")
    model.add((10 * x1 + x0) < ((10 * maximum([x1]) + (-3 * x1)) ** maximum([x0])))
    model.minimize(x1)


@case(solutions=1)
def model_14(model):
    x0 = model.int_var("x0", values=[-274877906940, -2, 206158430205])
    x1 = model.int_var("x1", values=[-4, -2, 0])
    x2 = model.int_var("x2", -2, -1)
    x3 = model.int_var("x3", values=[4, 206158430205, 274877906940, 343597383675])
    model.add(x1 < (x3 + x1 + x0))
    model.add(predicate(thirds, x2, x0, x3))
    model.minimize(
        if_then_else(predicate(thirds, x3, x1, x0), (x0 < count_of([x1, x3, x2, x0], x0)), x0)
    )


@case(solutions=1)
def model_15(model):
    x0 = model.int_var("x0", values=[-3, -2, 1, 4])
    x1 = model.int_var("x1", -4, -2)
    x2 = model.int_var("x2", -4, -2)
    model.add(x0 < (-1))
    model.minimize((x2 % (x1 * x1)) * (x0 + -4294967298))


@case(solutions=11)
def model_16(model):
    x0 = model.int_var("x0", -2, 3)
    x1 = model.int_var("x1", 0, 1)
    x2 = model.int_var("x2", values=[-3000, 2, 12000])
    e4 = predicate(thirds, (400 * x1 + 40 * x2 + 4 * x0), (10 * x0 + x0))
    e5 = (1000 * x2 + 100 * x1 + 10 * (100 * x1 + 10 * x2 + x0) + 3) % (x2**3)
    model.add(x1 < (x0 + x2))
    model.add(any_of([(~e4), (e5 < (x1 + 5))]))


@case(solutions=27)
def model_17(model):
    x0 = model.int_var("x0", -1, 3)
    x1 = model.int_var("x1", values=[-4, -3, -1, 6])
    x2 = model.int_var("x2", 1, 6)
    x3 = model.int_var("x3", values=[-4, -2, 50])
    x4 = model.int_var("x4", -4, -4)
    e6 = ((100 * x2 + 10 * x3 + minimum([x3, x4, x1, x2])) * x3) + x1
    e7 = ((100 * x1 + 10 * x2 + (-1)) ** x2) // ((x2 + x1 + x0) ** 3)
    model.add(all_different([x2, x4, x0, x1]))
    model.add((((-9223372036854775804) // x0) + -1 * x0) <= e6)
    model.add((-2) < x1)
    model.add(e7 <= abs(x3))


@case(solutions=1)
def model_18(model):
    x0 = model.int_var("x0", 131072, 131072)
    x1 = model.int_var("x1", values=[-65536, -4, 3, 6, 196608, 327680])
    e3 = count_of([3, (-65531 * x0 + x0), ((x1 + -1 * x1) * x1), x0], ((65533 == x0) + 65531 * x0))
    model.add(e3 != ((x1 ** (3 % x1)) + x0))
    model.add(all_different([x0]))
    model.maximize(-1 * x0 + (131072 // x1) + e3 + x1 + x1 + maximum([x0]) + 1)


@case(solutions=96)
def model_19(model):
    x0 = model.int_var("x0", -2, 2)
    x1 = model.int_var("x1", values=[0, 1, 4, 103079215104])
    x2 = model.int_var("x2", 1, 2)
    x3 = model.int_var("x3", -2, 3)
    model.add(
        predicate(thirds, (x3 + x0 + x1), (-17179869187))
        != (minimum([x1, x3, x2, x0]) <= (x2 + -1 * x3))
    )


@case(solutions=72)
def model_20(model):
    x0 = model.int_var("x0", -4, -2)
    x1 = model.int_var("x1", values=[-100663293, -1, 0, 5, 134217724])
    x2 = model.int_var("x2", values=[1, 100663293])
    x3 = model.bool_var("x3")
    x4 = model.int_var("x4", 0, 3)
    x5 = model.int_var("x5", -2, -2)
    e7 = x1 // x2
    e8 = minimum([(e7 * (e7 + x4)), x0])
    e9 = minimum([x1, x2, 4, x1])
    model.add(e8 < e9)
    model.add((e9 + -1 * x0 + -1 * x3 + -1 * x5) < ((33554432 * x4) // if_then_else(x3, e8, x4)))
    model.maximize((x4 % x4) + count_of([x5, x2], (-67108860)))


@case(solutions=1)
def model_21(model):
    x0 = model.int_var("x0", 1, 3)
    e2 = x0 + x0 + x0
    e3 = maximum([2147483655, x0, e2, x0])
    e4 = x0 + -1 * e3
    e5 = minimum([x0, e4])
    e6 = x0 ** (if_then_else((e2 == x0), e3, e3) * count_of([e4, e5], 0))
    model.add(
        all_different(
            [
                (-1 * x0 + -1 * x0),
                ((x0**x0) + e6),
                ((-1 * e5) ** maximum([x0, maximum([x0, x0, x0]), x0])),
                ((x0 + x0) % abs(e2)),
                inverse([], []),
            ]
        )
    )
    model.maximize((1073741825 == x0) + maximum([x0]))


@case(solutions=1)
def model_22(model):
    x0 = model.int_var("x0", 0, 2)
    x1 = model.int_var("x1", values=[5, 16777215, 33554430])
    x2 = model.int_var("x2", values=[0, 16777215, 83886075])
    x3 = model.int_var("x3", -1, -1)
    e5 = (x0 + x1 + (x1 % x3) + x0 + -16777211) // (maximum([16777215, x3, x2, x2]) * maximum([x1]))
    model.add(x0 < ((element([x2, 16777218, e5], x0) % 3) ** 2))
    model.add(~(x1 == x0))
    model.maximize(x2 * (x1 + x3))


@case(solutions=1)
def model_23(model):
    x0 = model.int_var("x0", values=[-2, -1, 3])
    x1 = model.int_var("x1", 0, 1)
    model.add(any_of([(x1 <= 1073741827), (x0 < (-1073741822))]))
    model.add(inverse([], []))
    model.minimize(
        count_of(
            [
                (x1 + (x1 // (1073741827 * x0))),
                if_then_else((x0 <= x0), (0 * x0), 1073741827),
                (x1 + x0),
                minimum([x1]),
                x1,
            ],
            maximum([x1, x0, x1]),
        )
    )


@case(solutions=54)
def model_24(model):
    x0 = model.int_var("x0", values=[-3, 5, 6, 137438953473])
    x1 = model.int_var(
        "x1", values=[-274877906946, -137438953473, 0, 274877906946, 549755813892, 824633720838]
    )
    x2 = model.int_var("x2", 0, 4)
    x3 = model.int_var("x3", 0, 2)
    e5 = x1 * x2
    e6 = x2 % e5
    e7 = element([e5, x2, e6, (0), minimum([x0, x1, e6, x2])], minimum([x1, x3]))
    model.add(e7 != ((-2 * e7) // x3))
    model.add(predicate(thirds, x2, x0, x1))


@case(solutions=16)
def model_25(model):
    x0 = model.int_var("x0", 0, 1)
    x1 = model.int_var("x1", values=[-1, 1, 2, 10485760])
    x2 = model.bool_var("x2")
    x3 = model.int_var("x3", values=[-6291456, -4194304, -3, 3])
    model.int_var("x4", 0, 0)
    model.add(~x2)
    model.maximize(x1 // (10000 * x3 + 1000 * x1 + 100 * 2097151 + 10 * x1 + x3))
    return [x0, x1, x3]


@case(solutions=6)
def model_26(model):
    x0 = model.int_var("x0", 26388279066627, 26388279066627)
    x1 = model.int_var("x1", -2, 1)
    x2 = model.int_var("x2", -4, -2)
    e4 = maximum([x0]) // x1
    model.add(minimum([x0, x1, 8796093022213, e4]) != (x2 // x2))
    model.minimize(count_of([e4, x0], maximum([x2, x2, (-8796093022205), e4])))
    return [x1]


@case(solutions=1)
def model_27(model):
    x0 = model.int_var("x0", 0, 2)
    x1 = model.int_var("x1", 1, 1)
    x2 = model.int_var("x2", 0, 3)
    x3 = model.int_var("x3", 0, 4)
    x4 = model.bool_var("x4")
    model.add((x1 + x4) != x0)
    model.add(inverse([x1, x2, x3], [x1, x2, x0]))
    return [x1]


@case(solutions=1)
def remainder_by_a_wide_divisor(model):
    x0 = model.int_var("x0", values=[-12000, 5])
    x1 = model.int_var("x1", 0, 4)
    model.add(x1 > 0)
    model.minimize((x0 + x0) % (x0 + x1))


@case(solutions=110)
def remainder_by_a_product(model):
    x0 = model.int_var("x0", -1, 4)
    x1 = model.int_var("x1", -1, 2)
    x2 = model.int_var("x2", -4, 1)
    x3 = model.int_var("x3", values=[-25, 4])
    model.add(if_then_else((x3 < 1) != (5 == x2), -3, x3) <= x0 // x0)
    model.add(x2 != x1 % (x3 * abs(x3)))


@case(solutions=0)
def optional_tasks_whose_order_is_fixed_at_the_root(model):
    x0, x1 = model.int_var("x0", 1, 1), model.int_var("x1", values=[-4, 0, 3, 4])
    model.add(no_overlap([x1**x0, x1, x1], [2, 0, 2]))


@case(solutions=4)
def optional_task_that_can_only_be_absent(model):
    x, on = model.int_var("x", values=[-3, 1, 2, 3]), model.bool_var("on")
    model.add(count_of([x], on) <= on // x, no_overlap([on, 0], [1, 2], present=[on, True]))


@case(solutions=4)
def optional_demand_that_can_only_be_absent(model):
    x, on = model.int_var("x", values=[-3, 1, 2, 3]), model.bool_var("on")
    model.add(count_of([x], on) <= on // x)
    model.add(cumulative([on, 0], [1, 2], [1, 1], 1, present=[on, True]))


@case(solutions=7)
def a_wide_word_among_terms(model):
    x, y = model.int_var("x", 0, 3), model.int_var("y", 0, 3)
    model.add(one_of(x << 70, [y << 70, 0]))


@case(solutions=4)
def a_named_word_that_is_split_into_bits(model):
    x = model.int_array("x", 2, 0, 257)
    model.add(bit_xor(x[0], x[0] >> 1) % 128 == 5, x[1] >> 1 == 128, x[0] < 256)


@case(solutions=257)
def a_short_range_far_from_0(model):
    x = model.int_var("x", values=[2**63 + n for n in range(258) if n != 6])
    model.add(bit_xor(y := model.int_var("y", 0, 1), 1) == 1 - 2 * y)
    model.add(x > y)
