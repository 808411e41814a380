-- The paper's summary table, for every group. As published, the three relation columns run forward,
-- P(dependent | prerequisite), for multiple choice and checkpoints, and backward everywhere else.
-- key: group, model
with directed as (
    select
        members.run_group,
        members.run_id,
        scores.relation,
        case
            when members.run_group in ('mcq5', 'mcq345') then scores.forward
            when members.run_group = 'trained_text' and members.role != 'human' then scores.forward
            else scores.backward
        end as score
    from derived.paper_runs as members
    left join metrics.relation_scores as scores on members.run_id = scores.run_id
),

relations as (
    select
        run_group,
        run_id,
        max(score) filter (relation = 'Internal Referential Chain') as referential_chain,
        max(score) filter (relation = 'Visible Count Hierarchy') as visible_support,
        max(score) filter (relation = 'Hidden Count Hierarchy') as hidden_support
    from directed
    group by all
)

select
    members.run_group as "group",
    members.model,
    members.display_name,
    summary.object_count,
    summary.visible_count,
    summary.hidden_count,
    relations.referential_chain,
    relations.visible_support,
    relations.hidden_support,
    summary.summation_mechanism,
    summary.mental_rotation_mean,
    row_number() over (
        partition by members.run_group order by summary.object_count desc, members.model asc
    ) as row_order
from derived.paper_runs as members
inner join metrics.run_summary as summary on members.run_id = summary.run_id
inner join relations on members.run_group = relations.run_group and members.run_id = relations.run_id
