"""Vectors, trigonometry, closest points, sweeps, rays and the tree."""
