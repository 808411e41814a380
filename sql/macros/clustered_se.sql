-- Aggregate: the standard error of the overall mean. Each row stands for `frequency` clusters of one size and total.
-- Few such rows differ, which keeps the sorted sums quick.
create macro macros.clustered_se(n, total, frequency) as macros.se_from_sums(
    sum(frequency) filter (n > 0),
    sum(frequency * n),
    macros.stable_sum(frequency * total),
    sum(frequency * n * n),
    macros.stable_sum(frequency * n * total),
    macros.stable_sum(frequency * total * total)
);
