"""Formulas that the repairs of several backends share. Each is given the library to run on."""
