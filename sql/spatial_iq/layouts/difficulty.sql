-- The paper's table of Object Counting by difficulty bin, for every group.
-- key: group, model, factor, bin
select
    members.run_group as "group",
    members.model,
    members.display_name,
    binned.factor,
    factors.name as factor_name,
    binned.bin,
    binned.accuracy,
    binned.n_correct,
    binned.n - binned.n_correct as n_incorrect,
    binned.n,
    macros.binomial_se(binned.n_correct, binned.n) as binom_se,
    macros.wilson_low(binned.n_correct, binned.n) as ci_low_wilson,
    macros.wilson_high(binned.n_correct, binned.n) as ci_high_wilson,
    macros.chance_adjust(binned.accuracy, members.chance) as chance_adjusted_accuracy,
    macros.chance_adjust(ci_low_wilson, members.chance) as chance_adjusted_ci_low,
    macros.chance_adjust(ci_high_wilson, members.chance) as chance_adjusted_ci_high,
    row_number() over (
        partition by members.run_group order by members.model, factors.position, binned.position
    ) as row_order
from derived.paper_runs as members
inner join metrics.difficulty_accuracy as binned on members.run_id = binned.run_id
inner join definitions.factors on members.benchmark = factors.benchmark and binned.factor = factors.factor
