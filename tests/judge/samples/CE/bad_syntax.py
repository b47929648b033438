# The fault is on line 4.

if input():
    print(1 +)
print()
