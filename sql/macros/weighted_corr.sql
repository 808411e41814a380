-- Aggregate: Pearson's r of two integer columns from exact sums, each row counted w times.
create macro macros.weighted_corr(x, y, w) as macros.safe_corr(
    sum(w),
    sum(w) * sum(w * x * x) - sum(w * x) * sum(w * x),
    sum(w) * sum(w * y * y) - sum(w * y) * sum(w * y),
    sum(w) * sum(w * x * y) - sum(w * x) * sum(w * y)
);
