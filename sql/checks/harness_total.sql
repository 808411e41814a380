-- The run's overall score is not confirmed by its harness's own total, so it may be of other items or another average.
-- A warning when the two differ by more than rounding, or the harness gives no total.
-- gravity: 1
-- effect: The score here may not be the one that the harness would have you cite.
-- remedy: Load all the harness's files together, totals included, or define the average in a benchmark.toml.
-- key: run_id, task
select
    evaluations.run_id,
    'overall' as task,
    'warning' as severity,
    case
        when evaluations.total is null
            then format('{} gives no total for {}; the items give {:.4f}%', harness, metric, 100 * scores.accuracy)
        when evaluations.total not between 0 and 1
            then format(
                '{} reports {:.6g} for {}, but the items give {:.4f}%',
                harness, evaluations.reported, metric, 100 * coalesce(scores.accuracy, 0)
            )
        else format(
            '{} reports {:.4f}% ({} is {:.6g}), but the items give {}',
            harness,
            100 * evaluations.total,
            metric,
            evaluations.reported,
            coalesce(format('{:.4f}%', 100 * scores.accuracy), 'no score')
        )
    end as detail
from raw.evaluations
left join metrics.accuracy as scores on evaluations.run_id = scores.run_id and scores.task = 'overall'
where coalesce(abs(scores.accuracy - evaluations.total) > 1e-6, evaluations.total is not null or scores.n > 0)
