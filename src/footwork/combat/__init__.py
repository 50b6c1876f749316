"""What any weapon does to characters: lag compensation, damage and death. Only the authoritative simulation runs it."""
