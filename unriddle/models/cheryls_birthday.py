from calendar import month_name

from unriddle import Dialogue, Model, Solution, puzzle, table

DAYS = {5: [15, 16, 19], 6: [17, 18], 7: [14, 16], 8: [14, 15, 17]}


def draw(solution: Solution) -> str:
    return f"{month_name[solution['month']]} {solution['day']}"


@puzzle(draw=draw, summarise=Dialogue.report)
def cheryls_birthday() -> Model:
    """Of ten dates, Albert is told the month of Cheryl's birthday, and Bernard the day.

    Albert says that he cannot tell the date, and knows that Bernard cannot. Bernard says that now
    he can, and then so can Albert.

    >>> from unriddle import solve
    >>> solve(cheryls_birthday()).solution
    Solution({'month': 7, 'day': 16})
    """
    model = Model()
    month, day = model.int_var("month", 5, 8), model.int_var("day", 14, 19)
    model.add(table([month, day], [(m, d) for m, days in DAYS.items() for d in days]))
    dialogue = Dialogue(model)
    albert, bernard = dialogue.agent(month), dialogue.agent(day)
    bernard_cannot_tell = ~bernard.knows()
    dialogue.say(
        "Albert: I can't tell, and I know that Bernard can't",
        ~albert.knows() & albert.knows_that(bernard_cannot_tell),
    )
    dialogue.say("Bernard: I couldn't, but now I can", bernard_cannot_tell & bernard.knows())
    dialogue.say("Albert: now so can I", albert.knows())
    return model
