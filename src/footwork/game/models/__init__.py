"""Figures, hands, ropes and effects, as placed shapes that any front can draw."""
