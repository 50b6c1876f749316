"""Online play. Nothing here knows any particular move."""
