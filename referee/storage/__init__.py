"""The files that people keep: saved games, set-up files, scripts and recordings."""
