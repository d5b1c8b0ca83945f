"""The sheets of a marking folder: views of its marks, and ways to add to them."""
