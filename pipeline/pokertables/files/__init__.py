"""A user's file in, a frame out: reading, finding the card columns, writing."""
