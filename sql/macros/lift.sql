-- P(dependent right | prerequisite met) - P(dependent right | prerequisite not met).
create macro lift(n, n_met, n_dependent, n_both) as
ratio(n_both, n_met) - ratio(n_dependent - n_both, n - n_met);
