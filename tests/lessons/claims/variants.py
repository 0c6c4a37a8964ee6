from tutor.engine.cards import Card
from tutor.topics.variants.questions.other_games import paulista_ladder, piezas

PAULISTA_TARGET, PAULISTA_BETS = 12, (3, 6, 9, 12)  # docs/rules.md has the sources

FIGURES = {
    "paulista": [sum(map(len, paulista_ladder(Card("4o")))) + 1, PAULISTA_TARGET, *PAULISTA_BETS],
    "uruguay": [card.number for card in piezas(Card("6c"))],
}
EXAMPLES = {
    "flor-tables": "Without flor.*Your rival scores 2 points.*With flor.*You score 3 points",
    "mazo-tables": "nothing extra.*1 point for the folded hand. Costs one.*1 point more",
}
HANDS = {
    "Three oros, without flor": ("WP", 1, 2),
    "The same cards, with flor": ("WP", 4, 0),
    "A falta that does not end the match": ("W", 25, 10),
}
