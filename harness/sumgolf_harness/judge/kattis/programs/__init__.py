"""The programs of an exported package. They need only the standard library, of Python 3.8 on.

Each is written out as one file, with `shared.py` in place of its import and `HOLE` filled in.
"""
