-- Aggregate: the sum of one arm's unit scores. It divides by the number of seeds last, so that thirds stay exact.
create macro macros.arm_sum(score, seed_scores) as
macros.score_sum(score * coalesce(len(seed_scores), 1)) / max(coalesce(len(seed_scores), 1));
