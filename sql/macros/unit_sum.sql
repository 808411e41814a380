-- Aggregate: the sum of small values to fifteen decimals, added up as integers so that their order cannot matter.
-- It is quicker than `stable_sum` where there are many groups.
create macro macros.unit_sum(x) as sum((x * pow(2, 52))::bigint)::double / pow(2, 52);
