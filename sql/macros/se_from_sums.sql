-- The clustered standard error of total / n, from sums over g clusters of each one's size and total, and of
-- their squares and product. NULL under two clusters, or when all have the same mean: 0 would claim certainty.
create macro macros.se_from_sums(g, n, total, nn, nt, tt) as case
    when g >= 2 and tt - 2 * total / n * nt + pow(total / n, 2) * nn > 1e-12 * tt
        then sqrt(g / (g - 1) * (tt - 2 * total / n * nt + pow(total / n, 2) * nn)) / n
end;
