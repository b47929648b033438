:- X is 1 / 0, print(X).
