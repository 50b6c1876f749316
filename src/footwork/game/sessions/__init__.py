"""What runs beside a game: its bots, its server, or the controls of a replay."""
