"""What the referee says, and how it is voiced."""
