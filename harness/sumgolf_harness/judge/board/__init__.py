"""A contest's leaderboard: the standings, as a page and as Markdown."""
