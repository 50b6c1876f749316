"""Entities: shapes with behaviours and declared state. Platforms, colliders and props are entities inside."""
