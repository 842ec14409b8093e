"""What each op would ask of a GPU, counted on CPU tensors. Its times are modelled, not measured."""
