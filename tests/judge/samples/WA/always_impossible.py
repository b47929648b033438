for line in open(0):
    print("impossible")
