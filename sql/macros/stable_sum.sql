-- A floating-point sum whose last digits do not depend on threads or load order.
-- It goes through a list because the optimiser may drop the ordering from `sum(x order by x)`.
create macro macros.stable_sum(x) as list_sum(list(x order by x));
