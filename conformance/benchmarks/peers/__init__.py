"""xops beside the fastest specialised library for each job."""
