"""Tags, stars, notes and interests."""
