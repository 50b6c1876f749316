"""The predicting end."""
