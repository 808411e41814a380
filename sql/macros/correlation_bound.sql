-- One end of the 95% interval of Pearson's r on n pairs, by Fisher's z: `side` is -1 or 1.
create macro macros.correlation_bound(r, n, side) as case
    when n > 3 and abs(r) < 1 then tanh(atanh(r) + side * 1.959963984540054 / sqrt(n - 3))
end;
