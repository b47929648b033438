"""Finding the final answer among the words of a person or a model."""
