-- Whether each score of a run can be measured by pass@k, all-of-k and majority vote, and if not, the `obstacle`.
-- Every part of a weighted mean needs an item with k repeats, so `most_k` is that of the part with the fewest.
-- key: run_id, score_id, measure
with strata as (
    select
        parts.run_id,
        parts.score_id,
        parts.stratum,
        max(tasks.most_repeats) as most_repeats,
        bool_and(tasks.is_binary) as is_binary,
        bool_and(tasks.answers_by is not null) as has_answers,
        bool_and(parts.grouped_by is null and not parts.is_chance_adjusted) as is_mean_of_items
    from derived.score_tasks as parts
    inner join derived.run_tasks as tasks on parts.run_id = tasks.run_id and parts.task = tasks.task
    where tasks.n > 0
    group by all
)

select
    strata.run_id,
    strata.score_id,
    measures.measure,
    max(strata.most_repeats) > 1 as has_repeats,
    case when measures.measure = 'majority' then 1 else min(strata.most_repeats) end as most_k,
    case
        when not bool_and(strata.is_mean_of_items) then 'not_a_mean'
        when measures.measure = 'majority' and not bool_and(strata.has_answers) then 'no_answers'
        when measures.measure != 'majority' and not bool_and(strata.is_binary) then 'not_binary'
    end as obstacle
from strata
cross join (values ('pass_at_k'), ('all_of_k'), ('majority')) as measures (measure)
group by strata.run_id, strata.score_id, measures.measure
