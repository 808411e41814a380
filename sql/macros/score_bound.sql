-- One end of a mean score's interval: the lower for a negative t, and otherwise the upper.
-- Scores of 0 or 1 get Wilson's interval at their effective n, and any others get mean + t * se.
create macro macros.score_bound(is_binary, mean, se, n, n_clusters, t) as case
    when is_binary
        then macros.wilson_bound(
            mean * macros.effective_n(mean, se, n, n_clusters), macros.effective_n(mean, se, n, n_clusters), t
        )
    else mean + t * se
end;
