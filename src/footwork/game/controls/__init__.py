"""From keys, the mouse and gamepads to an `Input`, for any front. Nothing here touches a device."""
