"""Simulated learners who study under the product's pacing, or under a baseline's."""
