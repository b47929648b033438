% The fault is on line 4.
one.

two words.
three.
