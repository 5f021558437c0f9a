"""What the chapters' pictures are made of."""
