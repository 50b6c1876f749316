"""The bundled game: one frame loop, in `loop`, under two fronts, `window` and `page`."""
