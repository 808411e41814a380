-- The standard error of k / n when the n trials are independent.
create macro macros.binomial_se(k, n) as sqrt(macros.ratio(k, n) * macros.ratio(n - k, n) / n);
