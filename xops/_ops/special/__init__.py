"""The ops of `xops.special`. `import xops` does not load them, or their coefficients."""
