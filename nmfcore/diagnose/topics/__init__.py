"""What a model's topics are, and whether other models find them too."""
