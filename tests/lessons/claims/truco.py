from tests.support.figures import TRICKS, paid, worth

FIGURES = {
    "intro": [paid(TRICKS)],
    "ladder": [
        worth("truco quiero"),
        paid("truco no_quiero"),
        worth("truco retruco quiero"),
        worth("truco retruco vale_cuatro quiero"),
    ],
}
EXAMPLES = {"example-first": "“No quiero”. Your rival scores 1 point for the refused call"}
HANDS = {
    "First the trick, then truco": ("WW", 3, 0),
    "Envido first, then the quiero": ("WW", 5, 0),
    "Know when to stop": ("L", 0, 1),
}
