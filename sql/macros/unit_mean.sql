-- Aggregate: the mean of values from -1 to 1, added up as integers so that their order cannot matter.
-- Quicker than `stable_sum` where there are many groups.
create macro macros.unit_mean(x) as sum((x * pow(2, 60))::bigint)::double / pow(2, 60) / count(x);
