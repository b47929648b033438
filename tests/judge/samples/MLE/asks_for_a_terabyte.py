bytearray(10**12)
