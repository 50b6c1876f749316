"""The parts of the movement soak: random play, and a judge that uses none of the motor's code."""
