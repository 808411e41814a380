-- `clustered_se` for totals that are whole numbers, whose plain sums are exact and quicker.
create macro macros.whole_clustered_se(n, total) as macros.se_from_sums(
    count(*) filter (n > 0), sum(n), sum(total), sum(n * n), sum(n * total), sum(total * total)
);
