-- Aggregate: the sum of scores, added up as integers so that their order cannot matter. Exact for 0 and 1.
create macro macros.score_sum(x) as sum((x * pow(2, 40))::bigint)::double / pow(2, 40);
