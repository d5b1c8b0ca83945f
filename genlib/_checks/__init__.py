"""Reading input, refusing what cannot be done, and adapting to scikit-learn. No mathematics."""
