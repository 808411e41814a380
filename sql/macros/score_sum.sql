-- Aggregate: the sum of scores to twelve decimals, added up as integers so that their order cannot matter.
create macro macros.score_sum(x) as sum((x * 1e12)::bigint)::double / 1e12;
