"""What a player sees before their match begins."""
