"""What the players and the server's clock do to a table's match."""
