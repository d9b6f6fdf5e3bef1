"""From a map of characters to boxes, slopes and slides, and which of them are near a body."""
