-- Aggregate: Pearson's r, from sums whose last digits do not depend on the threads. A constant side must be all 0.
create macro macros.correlation(x, y) as macros.safe_corr(
    count(x),
    count(x) * macros.stable_sum(x * x) - pow(macros.stable_sum(x), 2),
    count(x) * macros.stable_sum(y * y) - pow(macros.stable_sum(y), 2),
    count(x) * macros.stable_sum(x * y) - macros.stable_sum(x) * macros.stable_sum(y)
);
