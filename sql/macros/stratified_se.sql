-- Aggregate over independent strata: the standard error of the weighted sum of their means.
-- A stratum of one cluster is given the variance `most`. NULL unless some stratum shows a variance.
create macro macros.stratified_se(weight, se, n_clusters, most) as case
    when count(se) > 0
        then sqrt(macros.stable_sum(weight * weight * case when n_clusters = 1 then most else coalesce(se * se, 0) end))
end;
