-- The lower end of the paper's 95% Wilson interval, which takes z as exactly 1.96.
create macro macros.wilson_low(k, n) as macros.wilson_bound(k, n, -1.96::double);
