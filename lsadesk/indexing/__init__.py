"""Scan, watch, read, build and publish."""
