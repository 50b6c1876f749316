"""Gymnasium environments in which a character learns to reach a level's goal. Importing this registers them."""

from footwork.adapters._extras import needs

with needs("gymnasium"):
    import gymnasium

    from footwork.adapters.gymnasium._environments import ReachGoal, ReachGoalVector

__all__ = ["ReachGoal", "ReachGoalVector"]

gymnasium.register("footwork/ReachGoal-v0", f"{__name__}:ReachGoal", vector_entry_point=f"{__name__}:ReachGoalVector")
