-- One run's mean less another's, on the scenes that both have a value for.
-- The runs are paired by scene, since their questions may differ.
-- key: run_id, other_run_id, field
-- stored: whole
with pairs as (
    select
        pairs.run_id,
        pairs.other_run_id,
        pairs.differs_in,
        own.field,
        own.highest - own.lowest as reach,
        list([own.total, own.size, other.total, other.size]) as scenes,
        count(*) as n_scenes,
        sum(own.size) as n_own,
        sum(other.size) as n_other,
        macros.stable_sum(own.total) / sum(own.size) as value,
        macros.stable_sum(other.total) / sum(other.size) as other_value
    from derived.theory_of_space_pairs as pairs
    inner join derived.theory_of_space_scenes as own on pairs.run_id = own.run_id and own.turn = 0
    inner join derived.theory_of_space_scenes as other
        on pairs.other_run_id = other.run_id and own.field = other.field and own.scene = other.scene and other.turn = 0
    where own.is_score or pairs.compares_measures
    group by all
),

-- Each scene's pull on the difference of the two pooled means.
pulls as (
    select
        * exclude (scenes, n_own, n_other),
        list_sum(list_sort(list_transform(
            scenes, lambda s: pow((s[1] - value * s[2]) / n_own - (s[3] - other_value * s[4]) / n_other, 2)
        ))) as squares
    from pairs
)

select
    * exclude (squares),
    value - other_value as difference,
    case when n_scenes > 1 and squares > 1e-20 then sqrt(n_scenes / (n_scenes - 1) * squares) end as se
from pulls
