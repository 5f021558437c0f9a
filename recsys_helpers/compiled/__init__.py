"""What makes the formulas fast: loops over sparse rows, block schedules and threads."""
