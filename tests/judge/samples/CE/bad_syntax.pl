two words.
