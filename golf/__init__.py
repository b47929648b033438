"""The bundled golf entries, as package data: one folder a hole."""
