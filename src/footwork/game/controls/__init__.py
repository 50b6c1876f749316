"""From keys, mouse and gamepad to an `Input`. Nothing here touches a device."""
