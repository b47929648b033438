a = 1;
let b;

let b;
c
