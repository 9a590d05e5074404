"""The card slicer in a browser: a thin shell over the public functions."""
