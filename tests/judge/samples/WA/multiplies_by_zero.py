for line in open(0):
    print("*".join(line.strip().replace(":", "")))
