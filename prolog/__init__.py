"""The Prolog modules, as package data."""
