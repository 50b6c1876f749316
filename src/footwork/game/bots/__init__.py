"""The bundled bots. They play by ordinary inputs, which they get from agents and from the solver."""
