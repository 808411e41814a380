-- Aggregate: Pearson's r of two scores, from sums that do not depend on their order. Neither side may be constant.
create macro macros.sample_corr(x, y) as greatest(-1, least(
    1,
    (count(x) * macros.unit_sum(x * y) - macros.unit_sum(x) * macros.unit_sum(y))
    / sqrt(greatest(
        1e-300,
        (count(x) * macros.unit_sum(x * x) - pow(macros.unit_sum(x), 2))
        * (count(x) * macros.unit_sum(y * y) - pow(macros.unit_sum(y), 2))
    ))
));
