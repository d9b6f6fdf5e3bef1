"""What runs inside a shared page."""
