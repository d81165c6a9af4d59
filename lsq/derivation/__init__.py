"""SymPy: the steps, their proofs, the notations and the LaTeX printer."""
