"""What any weapon does to characters and entities: lag compensation, damage and death."""
