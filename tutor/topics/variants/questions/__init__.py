"""Questions on other tables' rules and on other games."""
