"""A position described once, to be drawn as text, as a picture, or as data."""
