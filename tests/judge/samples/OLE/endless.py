while True:
    print("impossible" * 100)
