print("impossible)
