from unriddle import Dialogue, Model, check_size, puzzle


@puzzle(summarise=Dialogue.report)
def sum_and_product(most: int = 99) -> Model:
    """S is told the sum of two numbers from 2 to 99, and P their product. They talk.

    Args:
        most: The largest that either number can be.

    >>> from unriddle import solve
    >>> solve(sum_and_product()).solution
    Solution({'x': 4, 'y': 13})
    """
    check_size(terms=10 * most * most)
    model = Model()
    x, y = model.int_var("x", 2, most), model.int_var("y", 2, most)
    model.add(x <= y)
    dialogue = Dialogue(model)
    s, p = dialogue.agent(x + y), dialogue.agent(x * y)
    p_cannot_tell = ~p.knows()
    dialogue.say("P: I cannot tell the pair", p_cannot_tell)
    dialogue.say("S: I knew that", s.knew_that(p_cannot_tell))
    dialogue.say("P: now I can tell", p.knows())
    dialogue.say("S: now so can I", s.knows())
    return model
