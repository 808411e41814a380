-- The paper's table of Object Counting by kind of object, for every group.
-- key: group, model, object_type
select
    members.run_group as "group",
    members.model,
    members.display_name,
    objects.object_type,
    objects.accuracy,
    objects.n_correct,
    objects.n - objects.n_correct as n_incorrect,
    objects.n,
    macros.wilson_low(objects.n_correct, objects.n) as ci_low_wilson,
    macros.wilson_high(objects.n_correct, objects.n) as ci_high_wilson,
    macros.chance_adjust(objects.accuracy, members.chance) as chance_adjusted_accuracy,
    row_number() over (partition by members.run_group order by members.model, objects.object_type) as row_order
from derived.paper_runs as members
inner join metrics.object_accuracy as objects on members.run_id = objects.run_id
