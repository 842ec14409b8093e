"""Tests of the standard's functions: each repair, and each way in which a signature is widened."""
