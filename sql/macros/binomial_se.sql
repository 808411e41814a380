-- The standard error of k / n when the n trials are independent.
create macro binomial_se(k, n) as sqrt(ratio(k, n) * ratio(n - k, n) / n);
