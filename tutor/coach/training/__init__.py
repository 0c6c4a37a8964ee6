"""Makes the strategies, the match equity and the network that ship. Nothing here runs in play."""
