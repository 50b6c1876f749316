"""What a level holds, which its simulations share."""
