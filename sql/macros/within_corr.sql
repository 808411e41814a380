-- Aggregate over one row of sums per scene: Pearson's r after subtracting each scene's means.
create macro within_corr(n, x, y, xx, yy, xy) as safe_corr(
    sum(n),
    stable_sum(ratio(n * xx - x * x, n)),
    stable_sum(ratio(n * yy - y * y, n)),
    stable_sum(ratio(n * xy - x * y, n))
);
