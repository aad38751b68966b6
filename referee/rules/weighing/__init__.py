"""From a recogniser's guesses to chances. It knows what an activity is, but no card."""
