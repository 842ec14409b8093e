"""Steps that the standard's functions and the ops share, written over the primitives."""
