"""Reads history files and mail on the command's side, and posts them to the hub."""
