"""The table in a browser, behind `tabletop serve`. It has no public names."""
