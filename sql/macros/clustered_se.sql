-- Aggregate: the standard error of the overall mean. Each row stands for `times` clusters of one size and total.
-- Few such rows differ, which keeps the sorted sums quick.
create macro macros.clustered_se(n, total, times) as macros.se_from_sums(
    sum(times) filter (n > 0),
    sum(times * n),
    macros.stable_sum(times * total),
    sum(times * n * n),
    macros.stable_sum(times * n * total),
    macros.stable_sum(times * total * total)
);
