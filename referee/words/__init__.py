"""The judges of words: categories, names, rhymes, repeats and questions."""
