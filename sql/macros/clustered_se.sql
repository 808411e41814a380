-- Aggregate over one row per cluster, with its size and its total: the standard error of the overall mean.
create macro macros.clustered_se(n, total) as macros.se_from_sums(
    count(*) filter (n > 0),
    sum(n),
    macros.stable_sum(total),
    sum(n * n),
    macros.stable_sum(n * total),
    macros.stable_sum(total * total)
);
