"""From sound to words: the recognisers, and the transcriber that feeds them."""
