"""Rescues for when floating point or memory would spoil the plain formula."""
