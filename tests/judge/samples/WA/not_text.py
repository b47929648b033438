import sys

sys.stdout.buffer.write(b"\xff\x1b[2J\x00\n" * 100)
