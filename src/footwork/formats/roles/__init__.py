"""What the user says of a file's objects from outside it: in `roles=` and `entities=`, or in a file beside it."""
