-- The chance that k answers, drawn from n without putting any back, all come from a given m of them: C(m, k) / C(n, k).
create macro macros.all_drawn(m, n, k) as case
    when m < k then 0
    when m = n then 1
    when k = 1 then m / n
    else exp(lgamma(m + 1) - lgamma(m - k + 1) - lgamma(n + 1) + lgamma(n - k + 1))
end::double;
