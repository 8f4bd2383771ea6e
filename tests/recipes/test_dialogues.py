import unriddle as u


def test_a_dialogue_of_muddy_children():
    model = u.Model()
    mud = model.bool_array("mud", 3)
    model.add(u.any_of(mud))
    dialogue = u.Dialogue(model)
    children = [dialogue.agent([mud[j] for j in range(3) if j != i]) for i in range(3)]
    for least in 2, 3:
        a, b, c = (~child.knows(mud[i]) for i, child in enumerate(children))
        dialogue.say("nobody knows", a & b & c)
        assert min(sum(s["mud"]) for s in u.solutions(model)) == least
