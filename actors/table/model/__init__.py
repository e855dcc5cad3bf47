"""The values that a table is made of, and the form in which the journal keeps them."""
