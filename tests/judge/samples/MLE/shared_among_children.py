import os
import time

os.fork()
os.fork()
hoard = b"x" * 25_000_000
time.sleep(60)
