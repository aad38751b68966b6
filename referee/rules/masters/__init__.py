"""The Master cards, which keep running through everything else."""
