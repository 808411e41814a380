-- The lower end of the paper's 95% Wilson interval, which takes z as exactly 1.96.
create macro wilson_low(k, n) as wilson_bound(k, n, -1.96::double);
