"""One reader per kind of file. `tables` and `inputs`, one level up, choose among them."""
