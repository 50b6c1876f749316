"""What a simulation has beside its characters: props, and colliders that the user moves."""
