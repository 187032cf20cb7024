"""The lessons, exercises and analysis of `story/puzzles.py`."""

from tests.upgrade.games import win_puzzle
from tests.upgrade.upgraded import data_of

FIRST_FORMAT = 2


def test_the_open_exercise_of_a_lesson_is_won_and_leads_to_the_next(upgraded):
    learner, left = upgraded.returning("Ot"), upgraded.notes["learning"]["lesson"]
    wire = learner.at_puzzle(left["code"])
    assert wire.state["board"] == left["board"].split()
    win_puzzle(wire)
    learner.follow("/trencadis/lessons/1/")
    lessons = [each for each in data_of(learner)["puzzles"] if each["lesson"]]
    assert [(each["exercise"], each["status"]) for each in lessons] == [
        (1, "won"),
        (2, "won"),
        (3, "playing"),
    ]


def test_a_best_shot_keeps_its_answer_and_an_open_one_takes_one(upgraded):
    learner, notes = upgraded.returning("Ot"), upgraded.notes["learning"]
    answered = f"/battleship/best-shot/{notes['answered']['code']}/"
    again = learner.post(answered, cell="F6").json()
    assert (again["answer"], again["heat"]) == ("E5", notes["answered"]["verdict"]["heat"])

    unanswered = f"/battleship/best-shot/{notes['unanswered']}/"
    [sea] = [each["sea"] for each in data_of(learner)["best_shot_exercises"] if not each["answer"]]
    row, column = divmod("".join(sea).index("."), len(sea))
    cell = f"{'ABCDEFGHIJ'[column]}{row + 1}"
    assert learner.post(unanswered, cell=cell).json()["answer"] == cell


def test_a_stored_analysis_is_served_as_it_was(upgraded):
    path = f"/matches/{upgraded.notes['finished']['rated']}/analysis/"
    served, stored = (
        upgraded.returning("Ot").get(path).json(),
        upgraded.notes["learning"]["analysis"],
    )
    assert served["seats"] == stored["seats"]
