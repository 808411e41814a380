-- How many independent items would tell as much about a rate. At 0 or 1 only the clusters can be counted on.
create macro macros.effective_n(rate, se, n, n_clusters) as case
    when rate in (0, 1) then n_clusters
    else n / greatest(1, coalesce(macros.design_effect(rate, se, n), 1))
end;
