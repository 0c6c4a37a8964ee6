from tests.support.figures import count

FIGURES = {"counts": [count("6o 3o 10c")]}
EXAMPLES = {
    "example-counts": "“26”.*partner says “Son buenas”.*“29 son mejores”.*You say “Son buenas”. "
    "Your count is equal, and a tie goes to the player nearest mano. The rivals score 2 points",
}
HANDS = {
    "The pie plays last": ("WW", 1, 0),
    "Counts round the table": ("WW", 3, 0),
    "Trust the señas": ("WLW", 3, 0),
}
