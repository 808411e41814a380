-- P(dependent right | prerequisite met) - P(dependent right | prerequisite not met).
create macro macros.lift(n, n_met, n_dependent, n_both) as
macros.ratio(n_both, n_met) - macros.ratio(n_dependent - n_both, n - n_met);
