-- Aggregate over one row of sums per scene: Pearson's r after subtracting each scene's means.
create macro macros.within_corr(n, x, y, xx, yy, xy) as macros.safe_corr(
    sum(n),
    macros.stable_sum(macros.ratio(n * xx - x * x, n)),
    macros.stable_sum(macros.ratio(n * yy - y * y, n)),
    macros.stable_sum(macros.ratio(n * xy - x * y, n))
);
