"""Arrays in, arrays out: weighting, solvers, fold-in and rotation."""
