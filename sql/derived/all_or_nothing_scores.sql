-- The sets that count in a composite that is all or nothing. A set with a blank score is left out, and so is one that
-- has more members in another run, since a smaller set is easier to get right.
-- key: run_id, score_id, stratum, item_id
select
    run_sets.* exclude (set_name, n_members, n_scored),
    items.cluster_number
from derived.run_sets
inner join derived.item_sets on run_sets.run_id = item_sets.run_id
inner join derived.items on run_sets.item_id = items.item_id
qualify
    run_sets.n_scored = max(run_sets.n_members) over (
        partition by item_sets.item_set, run_sets.score_id, run_sets.stratum, run_sets.set_name
    )
