"""The model of a whole heads-up hand, solved a part at a time as the hand gets there."""
